// Why an approved change waits for the user's Accept, although its run was to land by itself.
import type { Obstacle } from './landing.js';
import { missingGate } from './skipped-checks.js';
import type { RunState } from './state.js';

type Hold = (state: RunState) => Obstacle | undefined;

const droppedGate: Hold = ({ droppedGates }) =>
  droppedGates.length === 0
    ? undefined
    : {
        code: 'GATE_DROPPED',
        message: `A gate was dropped (${droppedGates.join('; ')}), so the change waits for you to accept it.`,
      };

const HOLDS: Hold[] = [missingGate, droppedGate];

export const reasonsToWait = (state: RunState): Obstacle[] => HOLDS.flatMap((hold) => hold(state) ?? []);

/** Once the user has landed a part, or taken a landing back, the rest is theirs to decide too. */
export const landsByItself = ({ settings, landings, undoneLandings }: RunState): boolean =>
  !settings.noMerge && landings.length === 0 && undoneLandings.length === 0;
