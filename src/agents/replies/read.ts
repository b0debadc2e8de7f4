import { LIMITS } from '../../model/limits.js';
import type { Reply, ReplyKind } from '../../model/replies.js';
import { oneLine } from '../../model/words.js';
import { isSet, pick, Unreadable } from './fields.js';
import { blockageIn, readEdit, readResearch } from './free-text.js';
import type { Fields } from './loose-json.js';
import { Output, type Candidate, type ReplyContext } from './output.js';
import { VERDICT_READERS, type VerdictReader } from './verdicts.js';

/** Each one costs a search through the prompt and the diff. */
const MOST_VERDICTS = 100;
const ALONE = 'Reply with one JSON object and nothing else.';
const CUT_OFF = 'It was cut off before its JSON ended.';

/** The start of an object that is too short to be recognised as one. */
const UNFINISHED = /(?:```json|\{\s*(?:v|ve|ver|verd|verdi|verdic|verdict|\/))$/i;
/** An objection outside the objects that were read. A list of alternatives, as in a reply's format, is none. */
const DISSENT = new RegExp(
  String.raw`(?:^[#*> \t-]{0,20}(?:final )?|["'{])` +
    String.raw`(?:verdict\W{1,9}(?:reject(?:ed)?|request.changes)|passed\W{1,9}false)\b(?!["']? ?\|)`,
  'im',
);
/** After an approval, the bare word is enough. */
const SECOND_THOUGHT = /(?<!\|[ "']{0,3})\b(?:REJECT(?:ED)?|REQUEST[_ ]CHANGES)\b(?!["']? ?\|)/;
/** One in a field or a comment. Inside a string its quotes would be escaped. */
const NESTED_DISSENT = /"verdict": ?"(?:reject|request.changes)"(?! ?\|)/i;
/** A serious finding or an unmet criterion outside the verdict's object. */
const STRAY_FINDING =
  /["'](?:(?:severity|priority)["']: ?["'](?:blocker|critical|major|high|p[01])|status["']: ?["']unmet)["'](?! ?\|)/i;
const STRAY_BLOCKERS = /["'](?:blockers|(?:blocking|critical)_?(?:issues|findings))["']: ?\[\s{0,40}["'{]/i;
const OBJECTIONS = [DISSENT, STRAY_FINDING, STRAY_BLOCKERS];
/** One of these keys makes an unfinished object the start of a reply. */
const REPLY_KEYS = ['verdict', 'findings', 'summary', 'criteria', 'results', 'decisions', 'passed', 'severity'];

const READERS: { [Kind in ReplyKind]: (output: Output) => Reply<Kind> } = {
  edit: readEdit,
  research: readResearch,
  critique: (output) => readVerdict(output, VERDICT_READERS.critique, OBJECTIONS),
  verification: (output) => readVerdict(output, VERDICT_READERS.verification, OBJECTIONS),
  judgement: (output) => readVerdict(output, VERDICT_READERS.judgement, OBJECTIONS),
  validation: (output) => readVerdict(output, VERDICT_READERS.validation),
  evaluation: (output) => readVerdict(output, VERDICT_READERS.evaluation),
  breakdown: (output) => readVerdict(output, VERDICT_READERS.breakdown),
};

/** What an agent's output says, or why that cannot be told, in words for its second try. */
export function readReply<Kind extends ReplyKind>(
  kind: Kind,
  text: string,
  context: ReplyContext,
): { reply: Reply<Kind> } | { unreadable: string } {
  try {
    return { reply: READERS[kind](new Output(text, context)) };
  } catch (error) {
    if (error instanceof Unreadable) return { unreadable: error.message };
    throw error;
  }
}

function readVerdict<Verdict>(
  output: Output,
  { key, read, approves }: VerdictReader<Verdict>,
  dissent = [DISSENT],
): Verdict {
  const { own, borrowed } = ownObjects(output, key);
  for (const { fields } of own) {
    const why = blockageIn(fields);
    if (why) throw new Unreadable(`The agent was blocked: "${oneLine(why, 500)}"`);
  }
  if (own.length === 0) {
    throw new Unreadable(
      borrowed
        ? `Its only "${key}" is quoted from the prompt or the change, or is part of something else. ${ALONE}`
        : `It holds no JSON object with "${key}" at the top level.`,
    );
  }
  const verdict = read(own.map(({ fields }) => fields));
  if (!approves(verdict)) return verdict;
  const rest = output.without(own);
  const takenBack = SECOND_THOUGHT.test(output.text.slice(own.at(-1)?.end));
  if (takenBack || NESTED_DISSENT.test(output.text) || dissent.some((pattern) => pattern.test(rest)))
    throw new Unreadable(`It approves, but also holds an objection. ${ALONE}`);
  if (own.every((found) => output.isAside(found)))
    throw new Unreadable(`Its only "${key}" is in its reasoning or in a quotation. ${ALONE}`);
  return verdict;
}

/** The objects in which the agent itself gives a verdict or gives up. */
function ownObjects(output: Output, key: string): { own: Candidate[]; borrowed: boolean } {
  // Logs have such fields too: a count of the tests that passed, or a flag among others.
  const isVerdict = (fields: Fields) => fields.has(key) && !/^\d+$/.test(pick(fields, key) ?? '');
  const givesUp = (fields: Fields) =>
    isSet(fields.get('blocked')) && (fields.size <= 2 || !/^(?:true|\d+)$/.test(pick(fields, 'blocked') ?? ''));

  if (UNFINISHED.test(output.text.slice(-100))) throw new Unreadable(CUT_OFF);
  const own: Candidate[] = [];
  let count = 0;
  for (const found of output.candidates((fields) => isVerdict(fields) || givesUp(fields))) {
    if (found.flaw === 'cut' && isCode(output, found)) continue;
    if (found.flaw === 'cut') throw new Unreadable(CUT_OFF);
    if (found.flaw === 'deep') throw new Unreadable(`Its JSON is nested more than ${LIMITS.replyDepth} levels deep.`);
    if (++count > MOST_VERDICTS) throw new Unreadable(`It holds more than ${MOST_VERDICTS} verdicts. ${ALONE}`);
    if (!output.isWhole(found) && output.isQuoted(found)) continue;
    if (found.flaw === 'duplicate') throw new Unreadable('Its JSON has the same key twice, which is ambiguous.');
    if (found.flaw === 'broken') {
      const near = oneLine(output.text.slice(Math.max(found.start, found.end - 40), found.end + 20));
      throw new Unreadable(`Its JSON is cut off or malformed near: ${near}`);
    }
    if (!found.embedded || givesUp(found.fields)) own.push(found);
  }
  return { own, borrowed: count > 0 };
}

/** Code such as `{ text: "a" + b }` reads as a string that never ends, but it is closed, and is no reply. */
const isCode = (output: Output, { fields, start }: Candidate): boolean =>
  output.text.includes('}', start) && !fields.has('blocked') && !REPLY_KEYS.some((key) => fields.has(key));
