// What a pull request asks for. Only the words of those who can write to the repository count.
import { LIMITS } from '../model/limits.js';
import type { PullRequestRecord } from '../model/pull-request-record.js';
import { oneLine } from '../model/words.js';
import type { Check, Comment, PullRequest, Thread } from './forge.js';
import { markOf, withoutMark } from './marks.js';

/** `key` names it in the mark of its answer. */
export type Feedback = { key: string } & ({ thread: Thread; comment: Comment } | { check: Check });

/** A person's comment, or a finding that a review posted. */
function asksForSomething(comment: Comment): boolean {
  const mark = markOf(comment);
  return mark ? mark.type === 'finding' : comment.standing === 'writer';
}

export const answeredKeys = (threads: readonly Thread[]): string[] =>
  threads.flatMap(({ comments }) => comments.map(markOf)).flatMap((mark) => (mark?.type === 'answer' ? mark.to : []));

/** The newest request in each thread and each failed check, unless it is settled or has had its answer. */
export function unansweredIn(threads: readonly Thread[], checks: readonly Check[]): Feedback[] {
  const answered = answeredKeys(threads);
  const comments = threads.flatMap((thread) => {
    const comment = thread.comments.findLast(asksForSomething);
    return comment && !thread.settled ? [{ key: comment.id, thread, comment }] : [];
  });
  // A check that no fix can mend would otherwise cost a round and a commit each time it runs.
  const isGivenUp = ({ name }: Check) =>
    answered.filter((key) => key.startsWith(`check ${name} at `)).length >= LIMITS.fixesPerCheck;
  const failed = checks.filter((check) => check.state === 'failed' && !isGivenUp(check));
  const all = [...comments, ...failed.map((check) => ({ key: `check ${check.name} at ${check.commit}`, check }))];
  return all.filter(({ key }, index) => !answered.includes(key) && all.findIndex((it) => it.key === key) === index);
}

/** A thread as agents may read it. */
export const trustedTextOf = ({ comments }: Pick<Thread, 'comments'>): string =>
  comments
    .filter((comment) => comment.standing === 'writer' || markOf(comment))
    .map(({ author, body }) => `${author} wrote:\n${visibleText(body)}`)
    .join('\n\n');

/** Without HTML comments: whoever read the text on the forge, and vouched for it, never saw those. */
export const visibleText = (text: string): string =>
  withoutMark(text)
    .replace(/(```[^]*?```|`[^`\n]*`)|<!--[^]*?(?:-->|$)/g, '$1')
    .trim();

export function recordOf(
  { number, url, state, base, head, fork }: PullRequest,
  threads: readonly Thread[] = [],
  checks: readonly Check[] = [],
): PullRequestRecord {
  const answered = answeredKeys(threads);
  const summaryOf = ({ comments, settled, place }: Thread): PullRequestRecord['threads'] => {
    const requests = comments.filter(asksForSomething);
    const [first] = requests;
    if (!first) return [];
    const state = settled ? 'resolved' : answered.includes(requests.at(-1)?.id ?? '') ? 'answered' : 'open';
    const summary = oneLine(visibleText(first.body), 200);
    return [{ author: first.author, summary, file: place?.file, line: place?.line, url: first.url, state }];
  };
  return {
    ...{ number, url, state, base, head, fork },
    checks: checks.map(({ name, state, url }) => ({ name, state, url })),
    threads: threads.flatMap(summaryOf),
  };
}
