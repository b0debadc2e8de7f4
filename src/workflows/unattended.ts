// What a queued task does by itself, because nobody is there to be asked.
import { readBranch } from '../git/branches.js';
import type { Obstacle } from '../model/landing.js';
import { acceptanceOf } from '../model/life.js';
import { targetOf } from '../model/pull-request.js';
import { startsFromTip } from '../model/queue.js';
import { trackOf } from '../model/state.js';
import { TARGETS } from '../moves/landing/targets.js';
import { updateOnto } from '../moves/landing/update.js';
import type { Run } from '../moves/run.js';

/** A branch that keeps moving must not cost one fix after another. */
const MOST_UPDATES = 3;

export async function startFromTip(run: Run): Promise<void> {
  const { branch, base } = run.state.origin;
  const tip = branch !== undefined && startsFromTip(run.state) ? await readBranch(run.repository, branch) : undefined;
  if (tip && tip.commit !== base.commit) run.record({ type: 'rebased', base: tip });
}

/** Takes in newer work that is in the way of the landing. Returns whether it did, so that the run has more to do. */
export async function updateIfQueued(run: Run, obstacle: Obstacle['code']): Promise<boolean> {
  const main = trackOf(run.state);
  const isUnattended = run.state.origin.queue !== undefined && !acceptanceOf(run.state);
  if (!isUnattended || !main || (obstacle !== 'CONFLICT' && obstacle !== 'GATE_FAILED')) return false;
  const updates = () => main.revisions.filter(({ onto }) => onto).length;
  const before = updates();
  if (before >= MOST_UPDATES) return false;
  const target = TARGETS[targetOf(run.state)];
  await updateOnto(run, main, { ...(await target.current(run)), name: target.name(run) });
  return updates() > before;
}
