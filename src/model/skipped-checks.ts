// What a project checks and its gates do not, which an approval must own up to.
import type { Obstacle } from './landing.js';
import type { SkippedCheck } from './settings.js';
import { isReportOnly } from './gates.js';
import type { RunState } from './state.js';

/** A review that only reports runs none of the project's checks, so it names none. */
export const skippedChecksOf = (state: RunState): SkippedCheck[] =>
  isReportOnly(state) ? [] : (state.settings.skippedChecks ?? []);

export const describeSkipped = ({ name, step, why }: Pick<SkippedCheck, 'name' | 'step' | 'why'>): string =>
  `${name} (${step}) ${why}`;

/** Why an approval is not enough to land by itself, for lack of a gate. */
export function missingGate(state: RunState): Obstacle | undefined {
  const needed = skippedChecksOf(state).filter(({ holds }) => holds);
  const reason =
    needed.length > 0
      ? `Not all of the project's checks could run here: ${needed.map(describeSkipped).join('; ')}.`
      : state.settings.foundNoGate &&
        'This project has a build manifest, but no build, test or check was found for it.';
  return reason ? { code: 'GATE_MISSING', message: `${reason} So the change waits for you to accept it.` } : undefined;
}
