import { SEVERITIES, type Severity } from '../../model/finding.js';
import { meaningOf } from './fields.js';

export const SEVERITY_KEYS = ['severity', 'priority', 'level'];

const WORDS: Record<Severity, string> = {
  blocker: 'blocker blocking critical fatal p0',
  major: 'major high p1',
  minor: 'minor medium moderate nonblocking p2',
  nit: 'nit nitpick low trivial info informational style cosmetic suggestion optional note p3 p4',
};
const NOT_BLOCKING = /\b(?:non|not(?: an?)?)[ _-]?block(?:ing|er)\b/g;
/** Such as "low confidence", which says nothing about the harm. */
const OTHER_SCALE = /\w+[ -](?:confidence|effort|likelihood|probability)/g;
const REMARK_MARKS = /[(),:;[\]–—\n]| - /;
const JOINING_WORDS = new Set(['to', 'or', 'very']);
const LONGEST_LABEL = 200;

/** A label as reviewers write it, such as "P2", "Low (style only)" or "medium-high". An unknown one is major. */
export function severityOf(label = ''): Severity {
  const phrases = label
    .slice(0, LONGEST_LABEL)
    .toLowerCase()
    .replace(NOT_BLOCKING, 'nonblocking')
    .replace(OTHER_SCALE, '')
    .split(REMARK_MARKS);
  return phrases.map(leadingSeverity).find(Boolean) ?? 'major';
}

/** The gravest of the severities with which a phrase starts. */
function leadingSeverity(phrase: string): Severity | undefined {
  const words = (phrase.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !JOINING_WORDS.has(word));
  const meanings = words.map((word) => meaningOf(word, WORDS));
  const end = meanings.indexOf(undefined);
  const leading = end < 0 ? meanings : meanings.slice(0, end);
  return SEVERITIES.find((severity) => leading.includes(severity));
}
