// Findings and unmet criteria that a reply holds under keys of its own choice. They count all the same.
import { isAtLeast } from '../../model/finding.js';
import { isSet, listOf, meaningOf, pick } from './fields.js';
import type { Fields, Value } from './loose-json.js';
import { SEVERITY_KEYS, severityOf } from './severity.js';

export const FINDING_KEYS = ['findings', 'newfindings', 'issues'];

/** These answer findings that were given, and may repeat their severity. */
const ANSWER_KEYS = ['results', 'decisions'];
const SUMMARY_KEYS = ['summary', 'title', 'issue', 'problem', 'message', 'description'];
const NOUN = '(?:issues?|findings?|problems?|concerns?|bugs?|errors?|defects?|comments?|items?)';
const BLOCKERS_KEY = new RegExp(`^(?:blockers?|(?:blocker|blocking|critical|fatal|p0)${NOUN}?)$`);
const MAJORS_KEY = new RegExp(`^(?:(?:major|serious|high(?:severity|priority)?|p1)${NOUN}?|mustfix|requiredchanges)$`);
const UNMET_KEY = /^(?:unmet|(?:unmet|failed)(?:acceptance)?criteria|criteria(?:unmet|notmet|failed))$/;
const STATES = {
  unmet: 'unmet notmet unsatisfied notsatisfied partiallymet',
  failed: 'fail failed false no partial',
  settled: 'resolved fixed rejected overturn overturned',
};

interface Nested {
  /** The nearest key above it. */
  key: string;
  value: Value;
}

/** Every value in an object, at any depth, but for those under the `skipped` keys of its top level. */
function* valuesIn(fields: Fields, skipped: readonly string[] = []): Generator<Nested> {
  for (const [key, value] of fields) if (!skipped.includes(key)) yield* valuesUnder(key, value);
}

function* valuesUnder(key: string, value: Value): Generator<Nested> {
  if (Array.isArray(value)) {
    for (const item of listOf(value)) yield* valuesUnder(key, item);
    return;
  }
  yield { key, value };
  if (value instanceof Map) yield* valuesIn(value);
}

const stateOf = (fields: Fields) => meaningOf(pick(fields, 'status', 'outcome', 'result'), STATES);

export function misplacedFindings(reply: Fields): Fields[] {
  return [...valuesIn(reply, [...FINDING_KEYS, ...ANSWER_KEYS, 'criteria'])].flatMap((it) => asFinding(it) ?? []);
}

/** It is a finding if it has a severity, or if its key gives it a serious one. */
function asFinding({ key, value }: Nested): Fields | undefined {
  const implied = BLOCKERS_KEY.test(key) ? 'blocker' : MAJORS_KEY.test(key) ? 'major' : undefined;
  if (!(value instanceof Map)) {
    // A bare number or flag is a count of the findings, not one more.
    const saysSomething = typeof value === 'string' && isSet(value) && !/^\d+$/.test(value);
    return implied && saysSomething ? new Map(Object.entries({ severity: implied, summary: value })) : undefined;
  }
  if (stateOf(value) === 'settled') return undefined;
  const hasSummary = pick(value, ...SUMMARY_KEYS) !== undefined;
  const label = pick(value, 'severity') ?? (hasSummary ? pick(value, ...SEVERITY_KEYS) : undefined);
  if (label === undefined) return implied && value.size > 0 ? new Map([...value, ['severity', implied]]) : undefined;
  const counts = isSet(label) && (hasSummary || isAtLeast(severityOf(label), 'major'));
  return counts ? value : undefined;
}

/** Each is marked as unmet, whatever word the reply had for that. */
export function misplacedCriteria(reply: Fields): Fields[] {
  return [...valuesIn(reply, ['criteria'])].flatMap(({ key, value }): Fields[] => {
    const unmet = (fields: Iterable<[string, Value]>): Fields[] => [new Map([...fields, ['status', 'unmet']])];
    if (value instanceof Map) {
      const failed = stateOf(value) === 'failed' && /criteri|acceptance|requirement/.test(key);
      const isDenied = value.has('met') && !isSet(value.get('met'));
      return stateOf(value) === 'unmet' || failed || isDenied || UNMET_KEY.test(key) ? unmet(value) : [];
    }
    if (typeof value !== 'string' || !isSet(value)) return [];
    if (UNMET_KEY.test(key) && !/^\d+$/.test(value)) return unmet([['id', value]]);
    // As in {"AC1": "unmet"}.
    return /\d/.test(key) && meaningOf(value, STATES) === 'unmet' ? unmet([['id', key.toUpperCase()]]) : [];
  });
}
