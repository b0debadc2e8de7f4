// The wording of the commit that lands: the user's, else an author's, else the task's title.
import type { Account } from './replies.js';
import type { Revision, RunState, Track } from './state.js';
import { traitsOf } from './track-kinds.js';
import { listed, oneLine } from './words.js';

export type Wording = NonNullable<Account['commit']>;

const SUBJECT_CHARS = 100;
const BODY_CHARS = 10_000;

/** An agent may not switch CI off, nor speak for a person. */
const SKIPS_CI = /\[(skip (ci|actions)|(ci|actions) skip|no ci)\]/gi;
const NOT_THE_AUTHORS_TO_SAY =
  /^((signed-off|reviewed|acked|approved|tested)-by|skip-checks|adversarial-loop):.*\n?/gim;

/** What an author proposed in this revision, fit for a commit. */
export function wordingIn({ commitMessage }: Pick<Revision, 'commitMessage'>): Wording | undefined {
  const subject = oneLine(commitMessage?.subject.replace(SKIPS_CI, '') ?? '', SUBJECT_CHARS);
  const body = (commitMessage?.body ?? '')
    .slice(0, BODY_CHARS)
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .replace(SKIPS_CI, '')
    .replace(NOT_THE_AUTHORS_TO_SAY, '');
  return subject ? { subject, body: body.trim() } : undefined;
}

/** Where in the journal the change last went to its pull request. What comes after is a commit of its own. */
export const lastPushOf = ({ landings }: RunState): number | undefined =>
  landings.findLast(({ target, partial }) => target === 'pull-request' && !partial)?.seq;

/** For all that is left to land of the whole change. */
export function wordingOf(state: RunState, main: Track): Wording {
  const pushedAt = lastPushOf(state);
  const proposed = main.revisions.filter(({ seq }) => seq > (pushedAt ?? 0)).flatMap((it) => wordingIn(it) ?? []);
  const fixed = main.findings.filter(({ status, seq }) => status === 'resolved' && seq > (pushedAt ?? 0));
  const ofFixes = asList(fixed.map(({ summary }) => summary));
  // Each fix of the user's own work is worded by itself, so no one wording tells of them all.
  if (traitsOf(main).isUsersWork)
    return {
      subject: `Fix ${
        listed(
          fixed.map(({ id }) => id),
          5,
        ) || 'what the review found'
      }`,
      body: ofFixes,
    };
  if (pushedAt !== undefined)
    return proposed.at(-1) ?? { subject: 'Address feedback on the pull request', body: ofFixes };
  const steps = state.steps.filter(({ skipped }) => !skipped).map(({ title }) => title);
  return proposed.at(-1) ?? { subject: main.title, body: asList(steps) };
}

const asList = (items: readonly string[]): string => items.map((item) => `- ${oneLine(item)}`).join('\n');

export const asMessage = ({ subject, body }: Wording): string => (body ? `${subject}\n\n${body}` : subject);

/** The first line, and the rest. */
export function splitMessage(message: string): Wording {
  const [subject = '', ...body] = message.replace(/\r\n?/g, '\n').trim().split('\n');
  return { subject: subject.trim(), body: body.join('\n').trim() };
}
