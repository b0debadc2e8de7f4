// A run's pull request: whether the run follows it, and what it still owes it.
import type { Finding } from './finding.js';
import type { Acceptance, TargetKind } from './landing.js';
import { outcomeOf } from './life.js';
import { isApproved, isDecided } from './outcome.js';
import { hasChange, hasLanded, trackOf, type RunState } from './state.js';

export const isOnPullRequest = ({ landings }: RunState): boolean => landings.at(-1)?.target === 'pull-request';

/** Once a part has gone to a pull request, the rest follows it there. */
export function targetOf(state: RunState, acceptance?: Acceptance): TargetKind {
  const { origin, settings, job } = state;
  const isWanted = acceptance?.pullRequest ?? (settings.pr && job.workflow !== 'review');
  return isOnPullRequest(state) || isWanted ? 'pull-request' : origin.target;
}

/** The run deals with its pull request's comments and checks. One that only reviews a pull request does not. */
export function hasPullRequestToFollow(state: RunState): boolean {
  const repairs = state.origin.target === 'pull-request' && state.settings.fix === true;
  return (isOnPullRequest(state) || repairs) && state.pullRequest !== undefined;
}

export const isFollowing = (state: RunState): boolean =>
  hasPullRequestToFollow(state) && state.pullRequest?.state === 'open';

/** Asked to go on following until the pull request is closed. */
export const isWatched = (state: RunState): boolean =>
  state.settings.watch === true && (isFollowing(state) || owesPullRequest(state));

/** The branch is pushed, but the pull request is not known to be open. */
export const owesPullRequest = (state: RunState): boolean => isOnPullRequest(state) && !state.pullRequest;

/** Comments and checks are answered once all that was done about them is on the pull request. */
export function owedAnswers(state: RunState): Finding[] {
  const main = trackOf(state);
  const isOnForge = hasLanded(state) || (isApproved(main?.outcome) && !hasChange(state));
  if (!main || !isOnForge || !isFollowing(state)) return [];
  return main.findings.filter(({ feedback }) => feedback && !state.posted.includes(feedback.key));
}

export const REVIEW_KEY = 'review';

export const reviewsPullRequest = ({ origin, settings }: RunState): boolean =>
  origin.target === 'pull-request' && !settings.fix;

export const canPostReview = (state: RunState): boolean =>
  reviewsPullRequest(state) && isDecided(trackOf(state)?.outcome) && !state.posted.includes(REVIEW_KEY);

export const owesReview = (state: RunState): boolean => state.settings.post === true && canPostReview(state);

export const owesForge = (state: RunState): boolean =>
  owesPullRequest(state) || owedAnswers(state).length > 0 || owesReview(state);

/** A watch ends where only the user can help. */
export function keepsWatching(state: RunState): boolean {
  const { life } = state;
  const mendsItself = (code: string) => code === 'FORGE_DOWN' || code === 'CONFLICT';
  return isWatched(state) && (life.stage === 'blocked' ? mendsItself(life.obstacle.code) : isDecided(outcomeOf(state)));
}
