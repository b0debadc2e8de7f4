// Why an approved change waits for the user's Accept, although its run was to land by itself.
import { lastPushOf } from './commit-message.js';
import { neverChecked } from './criteria-verdicts.js';
import type { Obstacle } from './landing.js';
import { missingGate } from './skipped-checks.js';
import { trackOf, tracksInUse, type RunState } from './state.js';
import { listed } from './words.js';

type Hold = (state: RunState) => Obstacle | undefined;

const droppedGate: Hold = ({ droppedGates }) =>
  droppedGates.length === 0
    ? undefined
    : {
        code: 'GATE_DROPPED',
        message: `A gate was dropped (${droppedGates.join('; ')}), so the change waits for you to accept it.`,
      };

const uncheckedCriteria: Hold = (state) => {
  const ids = [...new Set(tracksInUse(state).flatMap(neverChecked))];
  if (ids.length === 0) return undefined;
  const message = `No reviewer checked ${listed(ids)} of the acceptance criteria, so the change waits for you to accept it.`;
  return { code: 'UNCHECKED', message };
};

const allExcluded: Hold = (state) => {
  const { reviewed = [], skipped = [] } = trackOf(state)?.reviews.at(-1)?.coverage ?? {};
  if (reviewed.length > 0 || !skipped.some(({ why }) => why === 'excluded')) return undefined;
  const message = 'The changed files are all excluded from review, so the change waits for you to accept it.';
  return { code: 'UNCHECKED', message };
};

const lapsedAcceptance: Hold = ({ acceptanceLapsed }) => {
  if (acceptanceLapsed === undefined) return undefined;
  const message = `A commit hook refused what you accepted, so the fixer had another round. Look at the result, and accept it again.\n${acceptanceLapsed}`;
  return { code: 'HOOK_FAILED', message };
};

const HOLDS: Hold[] = [lapsedAcceptance, missingGate, droppedGate, uncheckedCriteria, allExcluded];

export const reasonsToWait = (state: RunState): Obstacle[] => HOLDS.flatMap((hold) => hold(state) ?? []);

/** Once the user has landed a part, or taken a landing back, the rest is theirs to decide too. */
export const landsByItself = (state: RunState): boolean => {
  const { settings, landings, undoneLandings } = state;
  return isFollowUp(state) || (!settings.noMerge && landings.length === 0 && undoneLandings.length === 0);
};

/** What a pull request asks for goes to it unasked: nothing is merged by that, and the user has sent the rest there. */
export function isFollowUp(state: RunState): boolean {
  const pushedAt = lastPushOf(state);
  return pushedAt !== undefined && state.undoneLandings.every(({ seq }) => seq < pushedAt);
}
