// Waiting for a night's work, and summing it up.
import { setTimeout as sleep } from 'node:timers/promises';
import { describeQueue, rowOf, type Row } from '../../model/morning.js';
import { isWatched } from '../../model/pull-request.js';
import { hasWork, waitingTasks } from '../../model/queue.js';
import type { RunSummary } from '../../model/summary.js';
import { masked } from '../../reports/masked.js';
import { isNotifying } from '../../store/notifying.js';
import { readQueue } from '../../store/queue.js';
import { markSummedUp, notSummedUp } from '../../store/summed-up.js';
import type { Runs } from '../runs.js';
import { wakeQueue } from './arrange.js';

const POLL_MS = 250;
/** Long enough for the queue's process to start. */
const WAKE_MS = 3000;

export interface Morning {
  /** The runs that are not summed up yet, oldest first, and then the waiting tasks in theirs. */
  rows: Row[];
  aboutQueue: string[];
  isPaused: boolean;
}

export function morningOf(runs: Runs): Morning {
  const { commonDir } = runs.repository;
  const all = runs.list();
  const queue = readQueue(commonDir);
  const begun = notSummedUp(commonDir, all).filter(({ status }) => status !== 'queued');
  const shown = [...begun.sort((a, b) => a.createdAt - b.createdAt), ...waitingTasks(queue, all)];
  const rows = shown.map((run) => {
    const state = run.status === 'unreadable' ? undefined : runs.read(run.id);
    return masked(rowOf(run, state), state);
  });
  return { rows, aboutQueue: describeQueue(queue, all), isPaused: queue.paused };
}

/** Those that are over do not show again, unless they work again. */
export function markAsSeen(runs: Runs, rows: readonly Row[]): void {
  const over = rows.filter(({ status }) => status !== 'queued' && status !== 'running');
  markSummedUp(runs.repository.commonDir, over);
}

/** Resolves when no run works, no task can start and no notify command is left. `onLook` hears each look at the runs. */
export async function untilAllAtRest(runs: Runs, onLook: (all: readonly RunSummary[]) => void): Promise<void> {
  const { commonDir } = runs.repository;
  let wokenAt = 0;
  for (;;) {
    const all = runs.list();
    onLook(all);
    if (Date.now() - wokenAt > WAKE_MS) {
      wakeQueue(runs, all);
      wokenAt = Date.now();
    }
    // A worker announces its notify command before it lets go of its run, so the locks are looked at in this order.
    const isWorking = notSummedUp(commonDir, all).some((run) => isAtWork(runs, run));
    if (!isWorking && !hasWork(readQueue(commonDir), all) && !isNotifying(commonDir)) return;
    await sleep(POLL_MS);
  }
}

/** A worker that only watches a pull request may stay for days, and is not waited for. */
const isAtWork = (runs: Runs, { id, status }: RunSummary): boolean =>
  status === 'running' || (status !== 'unreadable' && runs.hasWorker(id) && !isWatched(runs.read(id)));
