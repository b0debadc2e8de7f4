// A pull request as the target of a review. It is fetched, and never checked out.
import { lastReviewIn } from '../../forge/earlier-review.js';
import { recordOf, visibleText } from '../../forge/feedback.js';
import type { PullRequest } from '../../forge/forge.js';
import { logOf, messagesOf, otherAuthorsIn } from '../../git/history.js';
import type { Repository } from '../../git/repository.js';
import { mergeTrees } from '../../git/trees.js';
import { UsageError } from '../../model/errors.js';
import type { EarlierReview } from '../../model/forge.js';
import type { CodeVersion } from '../../model/job.js';
import { oneLine, short } from '../../model/words.js';
import type { Site } from '../../moves/forge/site.js';
import { named, withSite, type ForgeRequest } from '../forge.js';
import type { Target } from './review-target.js';

interface Wanted {
  pullRequest: string;
  plan?: string;
  trustsWriters?: boolean;
}

export function pullRequestTarget(
  request: ForgeRequest,
  { pullRequest: typed, plan, trustsWriters }: Wanted,
): Promise<Target> {
  const { fix, post } = request.flags;
  return withSite(request, async (site, { repository }) => {
    const pullRequest = await named(site, typed, 'pull request', (it) => site.forge.pullRequest(it));
    const { number, title, body, base, fork, author, state } = pullRequest;
    if (fix && state !== 'open')
      throw new UsageError(`Pull request ${number} is ${state}, so nothing can be pushed to it.`);
    const { head, against } = await fetchBothSides(repository, site, pullRequest);
    const log = await logOf(repository, `${against.commit}..${head.commit}`);
    // A commit can name anyone as its author, so one from a fork counts as the work of whoever sent it.
    const strangers = fork !== undefined && author !== site.user ? [author] : undefined;
    const otherAuthors = strangers ?? (trustsWriters ? [] : await otherAuthorsIn(repository, log));
    const threads = await site.forge.threads(number);
    // With fixes, an earlier review's threads come in as comments.
    const earlier = fix ? undefined : lastReviewIn(threads);
    // A pull request that was pointed at another branch may hold commits that were not a part of it then.
    if (earlier) earlier.isWhole &&= await repository.isAncestor(earlier.against, against.commit);
    const since = post && earlier ? await reviewedSoFar(repository, earlier, head, against) : undefined;
    const covered =
      since && earlier ? `what is new since ${short(earlier.commit)}` : `against its merge base with ${base}`;
    return {
      job: {
        workflow: 'review',
        target: 'pull-request',
        description: `Pull request ${number}, "${oneLine(title, 100)}", ${covered}.`,
        intent: [title, visibleText(body), messagesOf(log)].filter(Boolean).join('\n\n'),
        otherAuthors,
        ...{ against, since, earlier, plan },
      },
      origin: { base: head, target: 'pull-request' },
      pullRequest: recordOf(pullRequest, threads, state === 'open' ? await site.forge.checks(pullRequest) : []),
      notices: [],
    };
  });
}

async function fetchBothSides(repository: Repository, site: Site, { number, ref, base }: PullRequest) {
  const head = await site.remote().fetch(ref);
  const tip = await site.remote().fetch(`refs/heads/${base}`);
  if (!head || !tip)
    throw new UsageError(`The forge does not have the commits of pull request ${number}. Try again in a moment.`);
  const against = await mergeBaseOf(repository, tip.commit, head.commit);
  if (!against)
    throw new UsageError(
      `Pull request ${number} and ${base} have no commit in common here. In a shallow clone, run: git fetch --unshallow`,
    );
  if (against.tree === head.tree)
    throw new UsageError(`There is nothing to review: ${base} has all of pull request ${number}.`);
  return { head, against };
}

async function mergeBaseOf(repository: Repository, one: string, other: string): Promise<CodeVersion | undefined> {
  const commit = await repository.git.text(['merge-base', one, other], { accept: [1] });
  return commit ? repository.resolve(commit) : undefined;
}

/** What the last review saw, moved onto today's merge base, so that a rebase or a merge is not taken for new work. */
async function reviewedSoFar(repository: Repository, earlier: EarlierReview, head: CodeVersion, against: CodeVersion) {
  const seen = earlier.isWhole && earlier.commit !== head.commit ? await repository.resolve(earlier.commit) : undefined;
  const oldBase = seen && (await mergeBaseOf(repository, seen.commit, against.commit));
  if (!seen || !oldBase) return undefined;
  if (oldBase.commit === against.commit) return seen;
  const { tree, conflicts } = await mergeTrees(repository, oldBase.tree, against.tree, seen.tree);
  return conflicts.length > 0 ? undefined : repository.commit(tree, [against.commit], 'What was reviewed before');
}
