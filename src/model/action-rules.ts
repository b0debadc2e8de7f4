// When each action is possible, and when it is worth offering. actions.ts is the way to ask.
import { canPostReview, isFollowing, isWatched, owesForge, targetOf } from './pull-request.js';
import type { Action } from './action-names.js';
import { canBeOverruled, overrideWaives, stepsLeftToLand } from './approval.js';
import { isOpen, stands } from './finding.js';
import { isReportOnly, whyUnfixable } from './gates.js';
import { obstacleOf } from './life.js';
import { nextMove } from './next-move.js';
import {
  branchOf,
  findingsOf,
  hasChange,
  hasLanded,
  hasOpenComment,
  hasTarget,
  isRejectedByUser,
  openQuestions,
  owesPush,
  trackOf,
  unfinishedTracks,
  type RunState,
} from './state.js';
import type { RunStatus } from './status.js';

export interface Situation {
  state: RunState;
  status: RunStatus;
}

/** Says why an action is impossible now, in a sentence for the user. */
type Need = (situation: Situation) => string | undefined;

interface Rule {
  needs: Need[];
  /** Some actions are possible, for scripts and for mending, at times when a button for them would only confuse. */
  isUseful?: (situation: Situation) => boolean;
}

const need =
  (holds: (situation: Situation) => boolean, otherwise: string): Need =>
  (situation) =>
    holds(situation) ? undefined : `${situation.state.id} ${otherwise}`;

const isAsking = ({ state }: Situation) => openQuestions(state).length > 0;
const hasOpenFinding = ({ state }: Situation) => findingsOf(state).some(isOpen);
const isReviewWithFindings = (it: Situation) => it.state.job.workflow === 'review' && hasOpenFinding(it);
const needsOverride = ({ state }: Situation) => overrideWaives(state).length > 0;
const canLand = ({ state }: Situation) => hasTarget(state);

const atRest = need(({ status }) => status !== 'running', 'is still running. Wait for it, or stop it first.');
const notLanded = need(({ state }) => !hasLanded(state), 'has landed already.');
// A landing may be half recorded, and only going on can tell.
const notLanding = need(({ state }) => !state.prepared, 'was interrupted while landing. Resume it first.');
const aChange = need(({ state }) => hasChange(state), 'has no change to land.');
const notDeclined = need(
  (it) => it.status !== 'declined' || hasOpenComment(it.state),
  'was rejected by you. Request changes with a note, or land it by an override.',
);
const fixable: Need = ({ state }) => whyUnfixable(state.job);
const approved: Need = ({ state }) => {
  const waived = overrideWaives(state);
  return waived.length > 0 ? `${state.id} is not approved. ${waived.join(' ')}` : undefined;
};

const aPullRequest = need(({ state }) => isFollowing(state), 'has no open pull request to follow.');
const isUpToDate = (it: Situation) => (it.status === 'landed' || it.status === 'done') && !hasWorkLeft(it);

const UNDECIDED = [atRest, notLanded, notLanding];

/** Resuming would do something that no other action does better. */
function hasWorkLeft(situation: Situation): boolean {
  const { state, status } = situation;
  if (isAsking(situation) && status !== 'interrupted') return false;
  if (owesPush(state) || owesForge(state) || state.prepared || obstacleOf(state)?.code === 'NOT_APPROVED') return true;
  if (obstacleOf(state) && isFollowing(state)) return true;
  if (status !== 'rejected') return ['interrupted', 'paused', 'stopped', 'failed', 'commented'].includes(status);
  const main = trackOf(state);
  return !main || (main.revisions.length > 0 && nextMove(state, main).do !== 'end');
}

export const RULES: Record<Action, Rule> = {
  answer: { needs: [need(isAsking, 'has no open question.')] },
  stop: {
    needs: [
      need(
        ({ state, status }) => ['queued', 'running', 'interrupted', 'paused'].includes(status) || isWatched(state),
        'is not running.',
      ),
    ],
    isUseful: ({ state, status }) => status === 'running' || status === 'queued' || isWatched(state),
  },
  resume: {
    needs: [
      need(({ status }) => status !== 'running', 'is running already.'),
      need(({ status }) => status !== 'queued', 'waits for its turn in the queue.'),
      notDeclined,
      (it) => (hasOpenComment(it.state) ? fixable(it) : undefined),
    ],
    isUseful: hasWorkLeft,
  },
  fix: {
    needs: [...UNDECIDED, fixable, need(({ state }) => findingsOf(state).some(stands), 'has no finding to fix.')],
    isUseful: (it) => isReviewWithFindings(it) && canLand(it) && !isAsking(it),
  },
  accept: { needs: [...UNDECIDED, aChange, approved], isUseful: canLand },
  'open-pull-request': {
    needs: [...UNDECIDED, aChange, approved],
    isUseful: ({ state }) => state.forge !== undefined && targetOf(state) !== 'pull-request',
  },
  follow: { needs: [atRest, aPullRequest], isUseful: isUpToDate },
  watch: { needs: [atRest, aPullRequest], isUseful: (it) => isUpToDate(it) && !isWatched(it.state) },
  'post-review': { needs: [atRest, need(({ state }) => canPostReview(state), 'has no review to post.')] },
  override: { needs: [...UNDECIDED, aChange], isUseful: (it) => needsOverride(it) && canLand(it) },
  'accept-steps': {
    needs: [...UNDECIDED, need(({ state }) => stepsLeftToLand(state).length > 0, 'has no approved step left to land.')],
    isUseful: (it) => canLand(it) && !isRejectedByUser(it.state),
  },
  'accept-again': {
    needs: [
      ...UNDECIDED,
      need(({ state: { life } }) => life.stage === 'blocked' && !!life.acceptance, 'has no Accept that failed.'),
    ],
    isUseful: canLand,
  },
  update: { needs: [...UNDECIDED, aChange, notDeclined], isUseful: canLand },
  'request-changes': {
    needs: [
      atRest,
      (it) => (isFollowing(it.state) ? undefined : notLanded(it)),
      notLanding,
      fixable,
      need(({ state }) => !!trackOf(state) || unfinishedTracks(state).length > 0, 'has nothing to change yet.'),
    ],
    isUseful: (it) => !isAsking(it) && (canLand(it) || !isReportOnly(it.state)),
  },
  'plan-fixes': { needs: [atRest, notLanded, need(isReviewWithFindings, 'is no review with open findings.')] },
  comment: { needs: [notLanded], isUseful: ({ status }) => status !== 'done' },
  dismiss: {
    needs: [
      need(({ state }) => findingsOf(state).some((it) => stands(it) && canBeOverruled(it)), 'has nothing to dismiss.'),
    ],
  },
  try: {
    needs: [
      notLanded,
      need(({ state, status }) => status !== 'done' && branchOf(state.id) in state.published, 'has no branch to try.'),
    ],
    isUseful: ({ state, status }) => status !== 'running' && !!trackOf(state)?.revisions.length,
  },
  reject: {
    needs: [notLanded, notLanding],
    isUseful: ({ status }) => !['queued', 'running', 'declined', 'done'].includes(status),
  },
  undo: {
    needs: [
      atRest,
      notLanding,
      need(({ state }) => state.landings.length > 0, 'has not landed, so there is nothing to undo.'),
      need(({ state }) => state.pullRequest?.state !== 'merged', 'was merged on the forge. Revert it there.'),
    ],
  },
};
