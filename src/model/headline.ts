import { lastPushOf } from './commit-message.js';
import { isLeftOpen } from './finding.js';
import { obstacleOf, outcomeOf } from './life.js';
import { hasTarget, openQuestions, trackOf, type RunState } from './state.js';
import { statusOf, type RunStatus } from './status.js';
import { summarize } from './summary.js';
import { counted, short } from './words.js';

/** The run's verdict, or what it is doing, in one sentence. */
export function headline(state: RunState, status: RunStatus = statusOf(state)): string {
  if (status === 'interrupted') return 'Interrupted. Nothing is lost: resume the run to go on from where it was.';
  const outcome = outcomeOf(state);
  if (statusOf(state) === 'queued') return 'It waits for its turn in the queue.';
  if (!outcome) {
    const { phase, round, waitingUntil } = summarize(state);
    if (waitingUntil) return 'Waiting for quota.';
    return `Running: ${phase}${round > 0 ? `, round ${round}` : ''}.`;
  }
  const why = outcome.message;
  const left = trackOf(state)?.findings.filter(isLeftOpen).length ?? 0;
  const leftOpen = left > 0 ? ` You left ${counted(left, 'finding')} open.` : '';
  const partly =
    lastPushOf(state) !== undefined
      ? ' The pull request does not have the newest work.'
      : state.landings.length > 0
        ? ' A part of it has landed.'
        : '';
  switch (status) {
    case 'landed':
      return `${howItLanded(state)} ${why}${leftOpen}`;
    case 'ready':
      return `${obstacleOf(state) || !hasTarget(state) ? 'Approved, but not landed' : 'Ready to accept'}. ${why}${leftOpen}${partly}`;
    case 'done':
      return why;
    case 'undone':
      return 'The landing was undone. The change is still on its branch.';
    case 'declined':
      return `${why}${partly}`;
    case 'commented':
      return `Changes requested. ${why}${partly}`;
    case 'rejected':
      return `Not approved. ${why}${partly}`;
    case 'paused':
      return openQuestions(state).length > 0 ? 'Waiting for your answer.' : `Paused. ${why}`;
    case 'stopped':
      return why;
    default:
      return `${outcome.verdict === 'NOT_VERIFIED' ? 'Not verified' : 'Could not finish'}. ${why}`;
  }
}

/** An override is named with the part that it landed, and with no other. */
function howItLanded(state: RunState): string {
  const { landings } = state;
  const where = whereItLanded(state);
  const overridden = landings.filter(({ override }) => override).length;
  if (overridden === 0) return `Landed ${where}.`;
  if (overridden === landings.length) return `Landed ${where} by your override, without an approval.`;
  const approved = counted(landings.length - overridden, 'part');
  return `Landed ${where}: ${approved} with an approval, and ${overridden} by your override.`;
}

function whereItLanded({ landings, origin, pullRequest }: RunState): string {
  const last = landings.at(-1);
  if (last?.target === 'branch') return `on ${origin.branch ?? ''} as ${short(last.after)}`;
  if (last?.target !== 'pull-request') return 'as uncommitted edits';
  if (!pullRequest) return `on ${last.branch ?? ''}, which has no pull request yet`;
  return `in pull request ${pullRequest.number}${pullRequest.state === 'open' ? '' : ` (${pullRequest.state})`}`;
}
