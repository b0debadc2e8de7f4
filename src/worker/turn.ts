import type { CommandOf } from '../model/commands.js';
import { outcomeOf } from '../model/life.js';
import { outcome } from '../model/outcome.js';
import { wasCutShort } from '../model/queue.js';
import type { RunStatus } from '../model/status.js';
import type { Run } from '../moves/run.js';
import { endLeftovers } from '../workflows/drive.js';

/** The queue sets a task to work, or gives it up. Returns whether there is work to do. */
export async function takeTurn(run: Run, { configuration, failure }: CommandOf<'turn'>, status: RunStatus) {
  // The user may have stopped or resumed it since the queue looked.
  if (status !== 'queued' && !wasCutShort({ status, outcome: outcomeOf(run.state) })) return false;
  if (failure !== undefined) {
    await endLeftovers(run);
    run.record({ type: 'ended', outcome: outcome('ERROR', 'QUEUE_GAVE_UP', failure) });
    return false;
  }
  if (configuration) run.record({ type: 'configured', ...configuration });
  return true;
}
