// What the user can do with the queue as a whole.
import { UsageError } from '../../model/errors.js';
import { hasWork, waitingTasks, wasCutShort, type Budget, type Queue } from '../../model/queue.js';
import type { RunSummary } from '../../model/summary.js';
import { isLocked } from '../../store/lock.js';
import { runFiles } from '../../store/paths.js';
import { QUEUE, readQueue, updateQueue } from '../../store/queue.js';
import { notSummedUp } from '../../store/summed-up.js';
import type { Runs } from '../runs.js';

/** A queue that has stood empty for this long begins anew. */
const IDLE_MS = 60 * 60_000;

/** Starts the queue's process if it has work and none is alive, as after a restart of the machine. */
export function wakeQueue(runs: Runs, all: readonly RunSummary[] = runs.list()): void {
  const { commonDir } = runs.repository;
  if (!all.some(({ queue }) => queue) || isLocked(runFiles(commonDir, QUEUE).lock)) return;
  if (hasWork(readQueue(commonDir), all)) runs.launch(commonDir, QUEUE);
}

/** `place` counts from 1 among the waiting tasks. */
export const moveTask = (runs: Runs, id: string, place: number): Promise<void> =>
  arrange(runs, (queue) => {
    refuseUnlessWaiting(runs, id);
    const others = waitingTasks(queue, runs.list()).flatMap((task) => (task.id === id ? [] : task.id));
    return { order: others.toSpliced(Math.max(0, place - 1), 0, id) };
  });

/** The run stays, with its task, so that a resume can still start it. */
export async function removeTask(runs: Runs, id: string): Promise<void> {
  refuseUnlessWaiting(runs, id);
  await runs.send(id, { type: 'stop' });
}

/** A task that is at work goes on. */
export const setPaused = (runs: Runs, paused: boolean): Promise<void> =>
  arrange(runs, () => ({ paused, fault: undefined }));

/** With no `maxCost`, the queue has no budget. */
export const setBudget = (runs: Runs, maxCost: number | undefined): Promise<void> =>
  arrange(runs, ({ budget }) => ({
    budget: maxCost === undefined ? undefined : withMaxCost(runs, budgetInForce(runs, budget), maxCost),
  }));

/** Before a task is added: the last night's budget goes, and one that comes with the task is the queue's. */
export function prepareBudget(runs: Runs, maxCost: number | undefined): Promise<void> {
  return updateQueue(runs.repository.commonDir, (queue) => {
    const budget = budgetInForce(runs, queue.budget);
    const isSame = maxCost === undefined || maxCost === budget?.maxCost;
    return { budget: isSame ? budget : withMaxCost(runs, budget, maxCost) };
  });
}

async function arrange(runs: Runs, change: (queue: Queue) => Partial<Queue>): Promise<void> {
  await updateQueue(runs.repository.commonDir, change);
  wakeQueue(runs);
}

function refuseUnlessWaiting(runs: Runs, id: string): void {
  if (runs.summary(id).status !== 'queued') throw new UsageError(`${id} is not waiting in the queue.`);
}

const isInQueue = (run: RunSummary): boolean =>
  run.queue !== undefined && (run.status === 'queued' || run.status === 'running' || wasCutShort(run));

/** A budget ends with its tasks: once they are over, and are summed up or have been over for a while. */
function budgetInForce(runs: Runs, budget: Budget | undefined): Budget | undefined {
  if (!budget) return undefined;
  const tasks = runs.list().filter(({ queue, createdAt }) => queue && createdAt >= budget.since);
  const lastActive = Math.max(budget.since, ...tasks.map(({ endedAt = 0 }) => endedAt));
  const areSummedUp = tasks.length > 0 && notSummedUp(runs.repository.commonDir, tasks).length === 0;
  return tasks.some(isInQueue) || (!areSummedUp && Date.now() - lastActive < IDLE_MS) ? budget : undefined;
}

function withMaxCost(runs: Runs, budget: Budget | undefined, maxCost: number): Budget {
  const added = runs.list().flatMap((run) => (isInQueue(run) ? run.createdAt : []));
  return { maxCost, limit: maxCost, since: budget?.since ?? Math.min(Date.now(), ...added) };
}
