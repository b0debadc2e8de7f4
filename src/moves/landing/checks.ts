// What every target does before it changes anything.
import { LOCK_WAIT_MS } from '../../git/branches.js';
import { Blocked } from '../../git/checkout.js';
import type { Limit } from '../../git/git.js';
import { landingGates, objectionsToLanding } from '../../model/approval.js';
import { failuresOn, hasPassed } from '../../model/gates.js';
import type { LandingRecord } from '../../model/landing.js';
import { MAIN } from '../../model/state.js';
import { runGates } from '../gates/run-gates.js';
import type { Run } from '../run.js';
import type { Change } from './change.js';

/** A tree that no gate has seen is gated now. Throws Blocked unless it may land. */
export async function checkTree(run: Run, change: Change, tree: string, parent: string): Promise<void> {
  const gates = landingGates(run.state, change);
  if (!gates.every((gate) => hasPassed(run.state, gate, tree))) {
    const version = await run.repository.commit(tree, [parent], 'About to land');
    await runGates(run, { track: MAIN, version, gates, purpose: 'landing' });
  }
  const [failed] = failuresOn(run.state, gates, tree);
  if (failed) {
    const { name, command, output = '' } = failed;
    throw new Blocked('GATE_FAILED', `The ${name} gate fails on what would land:\n$ ${command}\n${output}`);
  }
  refuseUnlessAllowed(run, change, tree);
}

function refuseUnlessAllowed(run: Run, change: Change, tree: string): void {
  const objections = objectionsToLanding(run.state, { ...change, tree });
  if (objections.length > 0) throw new Blocked('NOT_APPROVED', objections.join(' '));
}

/** The user's hooks and filters end on Stop, or at the time-out. Waiting for a lock does not count. */
export const limitOf = ({ signal, state }: Run): Limit => ({
  signal,
  timeoutMs: state.settings.timeout * 1000 + LOCK_WAIT_MS,
});

/** The last check, and the note from which a resume can tell whether the landing happened. */
export function prepare(
  run: Run,
  change: Change,
  tree: string,
  move: Pick<LandingRecord, 'target' | 'before' | 'after' | 'branch' | 'pushOwed'>,
): LandingRecord {
  run.signal.throwIfAborted();
  refuseUnlessAllowed(run, change, tree);
  const { partial, upTo, steps, isOverride: override } = change;
  const landing = { ...move, partial, upTo, steps, override };
  run.record({ type: 'landing-prepared', landing });
  run.journal.flush();
  return landing;
}
