// An issue as a task, and the checks that a run which is to open a pull request passes before any agent is paid.
import { trustedTextOf, visibleText } from '../../forge/feedback.js';
import { markIn } from '../../forge/marks.js';
import type { Found } from '../../git/repository.js';
import { messageOf, UsageError } from '../../model/errors.js';
import type { Origin } from '../../model/job.js';
import type { Settings } from '../../model/settings.js';
import { oneLine } from '../../model/words.js';
import type { Site } from '../../moves/forge/site.js';
import { baseBranchOf } from '../../moves/landing/pull-request-target.js';
import { readMemory } from '../../store/memory.js';
import { named, withSite } from '../forge.js';
import { isIssue, type Input, type StartRequest } from '../request.js';

interface Prepared {
  input: Input;
  issue?: Origin['issue'];
}

/** The request's input with its issue read. A run that needs nothing of a forge does not touch one. */
export async function prepareOnForge(
  request: StartRequest,
  settings: Settings,
  found: Found | undefined,
): Promise<Prepared> {
  const { input } = request;
  // Until the user has allowed what the repository configures, that must not make the token leave the machine.
  const isConfirmed = () =>
    !found || settings.repositoryCommands.every((it) => readMemory(found.repository.commonDir).confirmed.includes(it));
  const opensPullRequest = settings.pr === true && input.workflow !== 'review' && (request.flags.pr ?? isConfirmed());
  const getsPullRequest = input.workflow === 'review' ? input.pullRequest !== undefined && settings.fix : settings.pr;
  if (request.flags.watch && !getsPullRequest)
    throw new UsageError('This run will push to no pull request, so there is none to watch.', { option: 'watch' });
  if (!isIssue(input)) {
    if (opensPullRequest) await withSite(request, checkPullRequestCanOpen);
    return { input };
  }

  const typed = input.spec.issue;
  return withSite(request, async (site, found) => {
    const { number, url, title, body, comments } = await named(site, typed, 'issue', (it) => site.forge.issue(it));
    if (opensPullRequest) {
      await checkPullRequestCanOpen(site, found);
      await refuseSecondPullRequest(site, number);
    }
    const discussion = trustedTextOf({ comments });
    const parts = [
      `# ${oneLine(title, 300)}`,
      visibleText(body),
      discussion && `## Comments of the maintainers\n\n${discussion}`,
    ];
    return {
      input: { workflow: 'loop', spec: { text: `${parts.filter(Boolean).join('\n\n')}\n` } },
      issue: { number, url },
    };
  });
}

async function checkPullRequestCanOpen(site: Site, { repository, branch, head }: Found): Promise<void> {
  await baseBranchOf(repository, branch, site);
  try {
    await site.remote(site.fork).tryPush(head?.commit ?? 'HEAD', 'adversarial/only-a-trial');
  } catch (error) {
    const advice = 'Without the right to push there, make a fork and give it the remote name origin.';
    throw new UsageError(`Nothing can be pushed to ${site.fork ?? site.address.path}. ${advice}\n${messageOf(error)}`);
  }
}

/** A run on another machine may have built this issue already. */
async function refuseSecondPullRequest({ forge, user }: Site, issue: number): Promise<void> {
  const earlier = (await forge.openPullRequests()).find(({ body, fork, author }) => {
    // Only someone who can write to the repository can open one from a branch of its own.
    const mark = fork === undefined || author === user ? markIn(body) : undefined;
    return mark?.type === 'pull-request' && mark.issue === issue;
  });
  if (earlier)
    throw new UsageError(`Issue ${issue} has a pull request already. Follow it, or close it first: ${earlier.url}`);
}
