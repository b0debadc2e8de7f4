// What a run says on the forge. Each part first looks for its own earlier try, so that a crash doubles nothing.
import { answeredKeys, recordOf } from '../../forge/feedback.js';
import { withMark } from '../../forge/marks.js';
import { splitMessage } from '../../model/commit-message.js';
import type { Finding } from '../../model/finding.js';
import { owedAnswers, owesPullRequest, owesReview } from '../../model/pull-request.js';
import { masked } from '../../reports/masked.js';
import { answerInThread, answersInOne } from '../../reports/posts/answers.js';
import { describePullRequest } from '../../reports/posts/description.js';
import { baseBranchOf, headBranchOf } from '../landing/pull-request-target.js';
import type { Run } from '../run.js';
import { onForge } from './obstacle.js';
import { postReview } from './post-review.js';
import type { Site } from './site.js';
import { lookAtPullRequest } from './take-in.js';
import { templateOf } from './template.js';

export async function tellForge(run: Run): Promise<void> {
  const { state } = run;
  if (owesPullRequest(state)) await onForge(run, (site) => openPullRequest(run, site));
  const number = state.pullRequest?.number;
  if (number === undefined) return;
  if (owedAnswers(state).length > 0) await onForge(run, (site) => answer(run, site, number));
  if (owesReview(state)) await onForge(run, (site) => postReview(run, site, number));
}

async function openPullRequest(run: Run, site: Site): Promise<void> {
  const { repository, state } = run;
  const base = await baseBranchOf(repository, state.origin.branch, site);
  const branches = { base, head: headBranchOf(state), fork: site.fork };
  const pullRequest =
    (await site.forge.findPullRequest(branches)) ??
    (await site.forge.openPullRequest({ ...branches, ...(await textOf(run)) }));
  run.record({ type: 'pull-request-seen', pullRequest: recordOf(pullRequest) });
}

/** The commit's message is taken as it landed, since the user or a hook may have had the last word on it. */
async function textOf(run: Run): Promise<{ title: string; body: string }> {
  const { repository, state } = run;
  const commit = state.landings.at(-1)?.after ?? '';
  const { subject, body } = splitMessage(
    await repository.git.text(['log', '-1', '--format=%B', '--no-show-signature', commit, '--']),
  );
  const description = describePullRequest(masked(state), masked(body, state), await templateOf(run));
  return {
    title: subject.slice(0, 250),
    body: withMark(description, { type: 'pull-request', issue: state.origin.issue?.number }),
  };
}

const keyOf = ({ feedback }: Finding): string => feedback?.key ?? '';

async function answer(run: Run, site: Site, number: number): Promise<void> {
  const state = masked(run.state);
  const threads = await site.forge.threads(number);
  const answered = answeredKeys(threads);
  const withoutThread: Finding[] = [];
  for (const finding of owedAnswers(state).filter((it) => !answered.includes(keyOf(it)))) {
    const reply = threads.find(({ comments }) => comments.some(({ id }) => id === keyOf(finding)))?.reply;
    if (reply) await reply(withMark(answerInThread(state, finding), { type: 'answer', to: [keyOf(finding)] }));
    else withoutThread.push(finding);
  }
  if (withoutThread.length > 0)
    await site.forge.comment(
      number,
      withMark(answersInOne(state, withoutThread), { type: 'answer', to: withoutThread.map(keyOf) }),
    );
  run.record({ type: 'posted', keys: owedAnswers(state).map(keyOf) });
  await lookAtPullRequest(run, site);
}
