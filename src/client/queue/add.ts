import { unconfirmedCommands } from '../../store/memory.js';
import type { Launcher } from '../launch.js';
import { checkFlags, flagsFromEnvironment } from '../prepare/settings.js';
import type { StartRequest } from '../request.js';
import type { Runs } from '../runs.js';
import { createRun } from '../start.js';
import { prepareBudget, wakeQueue } from './arrange.js';

interface Added {
  runs: Runs;
  id: string;
  /** What the user should see to before they leave. */
  warning?: string;
}

const UNCONFIRMED =
  "This task will stop to ask about the commands in the repository's configuration. Answer before you leave, or every task will stop there.";

/** Adds a task to its repository's queue. A `maxCost` among its flags is the budget of the whole queue. */
export async function queueRun(request: StartRequest, launch: Launcher): Promise<Added> {
  const { maxCost, ...given } = checkFlags(request.flags);
  // The queue's process may have been started from another terminal, so what this one's variables say is kept.
  const flags = { ...flagsFromEnvironment(request.input.workflow), ...given };
  const defaults = { ...request.defaults, wait: true };
  const beforeQueueing = (runs: Runs) => prepareBudget(runs, maxCost);
  const { runs, id } = await createRun({ ...request, flags, defaults }, launch, beforeQueueing);
  wakeQueue(runs);
  const { settings } = runs.read(id);
  const willAsk = !settings.yes && unconfirmedCommands(runs.repository.commonDir, settings).length > 0;
  return { runs, id, warning: willAsk ? UNCONFIRMED : undefined };
}
