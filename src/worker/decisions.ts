// The user's decisions on a run that is at rest, besides Accept.
import { failedAcceptanceOf } from '../model/actions.js';
import { Blocked } from '../git/checkout.js';
import type { CommandOf } from '../model/commands.js';
import { isReportOnly } from '../model/gates.js';
import { outcome } from '../model/outcome.js';
import { trackOf } from '../model/state.js';
import { markRejected, syncBranch } from '../moves/branch.js';
import { undo } from '../moves/landing/undo.js';
import { updateOnto } from '../moves/landing/update.js';
import { TARGETS } from '../moves/landing/targets.js';
import { targetOf } from '../model/pull-request.js';
import type { Run } from '../moves/run.js';
import { refuseIfMovedOn } from './accept.js';

export async function reject(run: Run, { reason = '', head }: CommandOf<'reject'>): Promise<void> {
  refuseIfMovedOn(run.state, { head });
  const ended = outcome('REJECT', 'DECLINED', `You rejected this run${reason ? `: ${reason}` : '.'}`);
  if (!isReportOnly(run.state)) await markRejected(run, ended.message);
  run.record({ type: 'ended', outcome: ended }, { type: 'declined', reason });
}

export async function takeBack(run: Run): Promise<void> {
  const landing = run.state.landings.at(-1);
  try {
    if (landing) await undo(run, landing);
  } catch (error) {
    throw error instanceof Blocked ? new Error(`The landing could not be undone. ${error.message}`) : error;
  }
}

export async function updateFromParent(run: Run, { configuration }: CommandOf<'update'>): Promise<void> {
  const main = trackOf(run.state);
  if (!main) return;
  if (configuration) run.record({ type: 'configured', ...configuration });
  await syncBranch(run, main, { withUncommitted: true });
  const target = TARGETS[targetOf(run.state, failedAcceptanceOf(run.state))];
  await updateOnto(run, main, { ...(await target.current(run)), name: target.name(run) });
}
