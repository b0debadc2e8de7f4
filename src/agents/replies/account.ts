// What a builder or a fixer says about its work, beside its answers to findings.
import type { Account } from '../../model/replies.js';
import { oneLine } from '../../model/words.js';
import { compact, listOf, meaningOf, pick, textOf } from './fields.js';
import type { Fields, Value } from './loose-json.js';

const LONGEST_ASSUMPTION = 1000;
const BEHAVIOURS = { changed: 'changed', unchanged: 'unchanged' };

const behaviourIn = (fields: Fields) => meaningOf(pick(fields, 'behaviour', 'behavior'), BEHAVIOURS);

export const holdsAccount = (fields: Fields): boolean =>
  fields.has('assumptions') || behaviourIn(fields) !== undefined || commitIn(fields.get('commit')) !== undefined;

/** Where several objects say the same thing, the last one counts: the others are drafts. */
export function accountIn(objects: readonly Fields[]): Account {
  const assumptions = objects.findLast((fields) => fields.has('assumptions'))?.get('assumptions');
  return compact({
    commit: objects.map((fields) => commitIn(fields.get('commit'))).findLast(Boolean),
    assumptions: assumptions === undefined ? undefined : assumptionsIn(assumptions),
    behaviour: objects.map(behaviourIn).findLast(Boolean),
  });
}

function assumptionsIn(value: Value): string[] {
  const texts = listOf(value).flatMap((item) => textOf(item) ?? []);
  return [...new Set(texts.map((text) => oneLine(text, LONGEST_ASSUMPTION)))];
}

/** Also from one text, as git would take it. A single word there is a commit's name, not its message. */
function commitIn(value: Value | undefined): Account['commit'] {
  if (value instanceof Map) {
    const subject = pick(value, 'subject', 'title');
    return subject === undefined ? undefined : { subject, body: pick(value, 'body', 'description') ?? '' };
  }
  if (typeof value !== 'string' || !/\S\s+\S/.test(value)) return undefined;
  const [subject = '', ...body] = value.trim().split('\n');
  return { subject: subject.trim(), body: body.join('\n').trim() };
}
