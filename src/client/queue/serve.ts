// The process that gives a repository's queued tasks their turns. Each task has a worker of its own, so this one
// stays small, and can take up a task whose worker has died.
import { setTimeout as sleep } from 'node:timers/promises';
import { checkoutNow } from '../../git/checkout.js';
import type { Command } from '../../model/commands.js';
import { messageOf } from '../../model/errors.js';
import { dueTasks, hasWork, workingTasks } from '../../model/queue.js';
import type { RunSummary } from '../../model/summary.js';
import { keepingAwake } from '../../process/keep-awake.js';
import { textIn } from '../../store/files.js';
import { lockUnlessHeld } from '../../store/lock.js';
import { runFiles } from '../../store/paths.js';
import { QUEUE, queueFile, readQueue, updateQueue } from '../../store/queue.js';
import { runIds } from '../../store/run-index.js';
import { withCurrentSettings } from '../reconfigure.js';
import { Runs } from '../runs.js';

const POLL_MS = 100;
const MOST_RESTARTS = 3;

export async function serveQueue(runs: Runs): Promise<void> {
  const { commonDir } = runs.repository;
  // A client adds a task, then looks at the lock; this lets go of the lock, then looks for tasks. So none is missed.
  do {
    const release = await lockUnlessHeld(runFiles(commonDir, QUEUE).lock);
    if (!release) return;
    try {
      await keepingAwake(() => giveTurns(runs));
    } catch (error) {
      // Whoever waits for the queue would otherwise start it again without end.
      await updateQueue(commonDir, () => ({ paused: true, fault: messageOf(error) }));
    } finally {
      release();
    }
  } while (hasWork(readQueue(commonDir), runs.list()));
}

async function giveTurns(runs: Runs): Promise<void> {
  const turns = new Map<string, number>();
  for (;;) {
    const seen = fingerprintOf(runs);
    const all = runs.list();
    const [task] = dueTasks(readQueue(runs.repository.commonDir), all);
    const working = workingTasks(all);
    if (task) await giveTurn(runs, task, turns);
    else if (working.length === 0) return;
    else await untilChanged(runs, working, seen);
  }
}

/** Until one of the working tasks ends or dies, or the fingerprint is no longer the one that was `seen`. */
async function untilChanged(runs: Runs, working: readonly RunSummary[], seen: string): Promise<void> {
  do await sleep(POLL_MS);
  while (working.every(({ id }) => runs.summary(id).status === 'running') && fingerprintOf(runs) === seen);
}

/** Changes when the user adds a task or arranges the queue. */
const fingerprintOf = ({ repository: { commonDir } }: Runs): string =>
  `${runIds(commonDir).length} ${textIn(queueFile(commonDir)) ?? ''}`;

/** `turns` counts the turns that a task has had at each point of its work. Many at one point mean that it dies there. */
async function giveTurn(runs: Runs, { id, status }: RunSummary, turns: Map<string, number>): Promise<void> {
  const { calls, starts } = runs.read(id);
  const finishedCalls = calls.filter(({ endedAt, failure }) => endedAt && !failure).length;
  const point = `${id} ${finishedCalls}`;
  const count = turns.get(point) ?? 0;
  turns.set(point, count + 1);
  await runs.send(id, count > MOST_RESTARTS ? givenUp('Its worker died again and again.') : await turnOf(runs, id));
  // The worker takes the command a moment before it starts.
  while (runs.hasWorker(id) && runs.read(id).starts === starts && runs.summary(id).status === status)
    await sleep(POLL_MS);
}

/** The task before may have changed the project's gates or its configuration. */
async function turnOf(runs: Runs, id: string): Promise<Command> {
  const { commonDir } = runs.repository;
  const checkout = checkoutNow(runs.read(id).origin.checkout, commonDir);
  try {
    return await withCurrentSettings(new Runs({ checkout, commonDir }, runs.launch), id, { type: 'turn' });
  } catch (error) {
    return givenUp(messageOf(error));
  }
}

const givenUp = (why: string): Command => ({ type: 'turn', failure: `The queue went on without this task. ${why}` });
