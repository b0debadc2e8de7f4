// Replies that decide nothing, so any text will do.
import type { Reply } from '../../model/replies.js';
import { accountIn, holdsAccount } from './account.js';
import { compact, entriesOf, isSet, joined, listOf, meaningOf, pick, textOf } from './fields.js';
import type { Fields } from './loose-json.js';
import type { Candidate, Output } from './output.js';

const SUMMARY_LENGTH = 4000;
const NOTES_LENGTH = 20_000;
const MOST_OBJECTS = 20;
const EDIT_KEYS = new Set(['blocked', 'reason', 'summary', 'responses', 'notes', 'status', 'commit']);
const ACTIONS = {
  fixed: 'fixed',
  disputed: 'disputed dispute disagree rejected declined wontfix notfixed skipped',
  rescoped: 'rescoped rescope narrowed deferred partial',
};

/** An agent sums up last, so the end is kept. */
const ending = (text: string, length: number): string => (text.length > length ? `…${text.slice(1 - length)}` : text);

const soundObjects = (output: Output, matter: (fields: Fields) => boolean): Candidate[] =>
  [...output.candidates(matter)].filter(({ flaw, embedded }) => !flaw && !embedded).slice(-MOST_OBJECTS);

const proseOf = (output: Output, objects: readonly Candidate[]): string =>
  objects.length === 0
    ? output.text
    : output
        .without(objects)
        .replace(/```\w{0,9}\s*```/g, '')
        .trim();

export function readEdit(output: Output): Reply<'edit'> {
  // Other objects with a "blocked" field are the builder's subject, not its reply.
  const isReply = (fields: Fields) =>
    fields.has('responses') ||
    holdsAccount(fields) ||
    ((fields.has('blocked') || fields.has('summary')) && [...fields.keys()].every((key) => EDIT_KEYS.has(key)));
  const objects = soundObjects(output, isReply).filter((found) => !output.isQuoted(found));
  const responses = objects
    .flatMap(({ fields }) => entriesOf(fields.get('responses'), 'action'))
    .map((fields) => ({
      id: pick(fields, 'id') ?? '',
      action: meaningOf(pick(fields, 'action', 'status'), ACTIONS) ?? 'fixed',
      reason: pick(fields, 'reason', 'summary', 'evidence') ?? '',
    }))
    .filter(({ id }) => id);
  const blocked = joined(objects.map(({ fields }) => blockageIn(fields)));
  const summary = joined([proseOf(output, objects), ...objects.map(({ fields }) => pick(fields, 'summary'))]);
  return compact({
    ...accountIn(objects.map(({ fields }) => fields)),
    summary: ending(summary ?? '', SUMMARY_LENGTH),
    blocked: blocked?.slice(0, SUMMARY_LENGTH),
    responses: [...new Map(responses.map((response) => [response.id, response])).values()],
  });
}

export function readResearch(output: Output): Reply<'research'> {
  const objects = soundObjects(output, (fields) => fields.has('notes') || fields.has('queries')).filter(
    (found) => output.isWhole(found) || !output.isQuoted(found),
  );
  const notes = joined([proseOf(output, objects), ...objects.map(({ fields }) => pick(fields, 'notes'))]);
  const queries = objects.flatMap(({ fields }) => listOf(fields.get('queries'))).flatMap((item) => textOf(item) ?? []);
  return { notes: ending(notes ?? '', NOTES_LENGTH), queries: [...new Set(queries)] };
}

/** Why the agent gave up, if it did. */
export function blockageIn(fields: Fields): string | undefined {
  if (!isSet(fields.get('blocked'))) return undefined;
  const why = pick(fields, 'blocked') ?? '';
  return /^(?:true|yes)$/i.test(why) ? (pick(fields, 'reason', 'summary') ?? 'No reason was given.') : why;
}
