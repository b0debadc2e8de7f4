// What this product's earlier reviews of a pull request left standing.
import type { EarlierReview, PostedFinding } from '../model/forge.js';
import { trustedTextOf } from './feedback.js';
import type { Thread } from './forge.js';
import { markOf } from './marks.js';

/** Every finding that has a thread of its own. */
export function postedFindingsIn(threads: readonly Thread[]): { finding: PostedFinding; thread: Thread }[] {
  return threads.flatMap((thread) => {
    const [mark] = thread.comments.map(markOf);
    return mark?.type === 'finding' ? [{ finding: mark.finding, thread }] : [];
  });
}

export function lastReviewIn(threads: readonly Thread[]): EarlierReview | undefined {
  const comment = threads.flatMap(({ comments }) => comments).findLast((it) => markOf(it)?.type === 'review');
  const mark = comment && markOf(comment);
  if (!comment || mark?.type !== 'review') return undefined;

  const posted = postedFindingsIn(threads);
  const findings = mark.findings.flatMap((finding) => {
    const thread = posted.findLast(
      (it) => it.finding.id === finding.id && it.finding.summary === finding.summary,
    )?.thread;
    return thread?.settled ? [] : [{ ...finding, evidence: thread && trustedTextOf(thread) }];
  });
  const resolved = posted.filter(({ thread }) => thread.settled).map(({ finding }) => finding);
  const { commit, against, isWhole } = mark;
  return { by: comment.author, commit, against, isWhole, findings, resolved };
}
