// A repository's queue. Each task is a run from the moment that it is added; this says whose turn it is.
import * as z from 'zod';
import type { Origin } from './job.js';
import { LIMITS } from './limits.js';
import type { Settings } from './settings.js';
import type { RunState } from './state.js';
import type { RunSummary } from './summary.js';

const budgetSchema = z.object({
  /** What the user gave, and what they have allowed by now. */
  maxCost: z.number(),
  limit: z.number(),
  /** It covers the tasks that were added from this time on. */
  since: z.number(),
});
export type Budget = z.infer<typeof budgetSchema>;

export const queueSchema = z.object({
  version: z.literal(1, 'it is from a newer version of Adversarial Loop'),
  /** Waiting tasks as the user has arranged them. The others follow, oldest first. */
  order: z.array(z.string()),
  paused: z.boolean(),
  /** Why it paused, if the user did not ask for that. */
  fault: z.string().optional(),
  budget: budgetSchema.optional(),
});
export type Queue = z.infer<typeof queueSchema>;

type Task = Pick<RunSummary, 'id' | 'status' | 'queue' | 'outcome' | 'cost' | 'createdAt'>;

export function waitingTasks<Run extends Task>({ order }: Queue, runs: readonly Run[]): Run[] {
  const placeOf = ({ id }: Task) => (order.includes(id) ? order.indexOf(id) : order.length);
  return runs
    .filter(({ status }) => status === 'queued')
    .sort((a, b) => placeOf(a) - placeOf(b) || a.createdAt - b.createdAt);
}

export const workingTasks = <Run extends Task>(runs: readonly Run[]): Run[] =>
  runs.filter(({ queue, status }) => queue && status === 'running');

export const isCoveredBy = ({ since }: Budget, { queue, createdAt }: Pick<Task, 'queue' | 'createdAt'>): boolean =>
  queue !== undefined && createdAt >= since;

export const spentOf = (budget: Budget, runs: readonly Task[]): number =>
  runs.filter((run) => isCoveredBy(budget, run)).reduce((sum, { cost = 0 }) => sum + cost, 0);

/** It was cut short by a crash, a restart or the queue's budget, so the queue takes it up again by itself. */
export const wasCutShort = ({ status, outcome }: Pick<Task, 'status' | 'outcome'>): boolean =>
  status === 'interrupted' || outcome?.code === 'INTERRUPTED' || (status === 'paused' && isAtBudget({ outcome }));

const isAtBudget = ({ outcome }: Pick<Task, 'outcome'>): boolean => outcome?.code === 'QUEUE_BUDGET';

/** Why no task starts. A spent budget holds the queue once a task has asked for more, so that the user is told. */
export function whyHeld(queue: Queue, runs: readonly Task[]): 'paused' | 'budget' | undefined {
  const { paused, budget } = queue;
  if (paused) return 'paused';
  const hasAsked = budget && runs.some((run) => isCoveredBy(budget, run) && isAtBudget(run));
  return hasAsked && spentOf(budget, runs) >= budget.limit ? 'budget' : undefined;
}

/** The tasks to set to work now. */
export function dueTasks<Run extends Task>(queue: Queue, runs: readonly Run[]): Run[] {
  if (whyHeld(queue, runs)) return [];
  const cutShort = runs.filter((run) => run.queue && wasCutShort(run)).sort((a, b) => a.createdAt - b.createdAt);
  const inLine = [...cutShort, ...waitingTasks(queue, runs)];
  const next = (kind: Task['queue'], atOnce: number) => {
    const working = workingTasks(runs).filter((run) => run.queue === kind).length;
    return inLine.filter((run) => run.queue === kind).slice(0, Math.max(0, atOnce - working));
  };
  return [...next('in-turn', 1), ...next('side-by-side', LIMITS.queuedAtOnce)];
}

export const hasWork = (queue: Queue, runs: readonly Task[]): boolean =>
  workingTasks(runs).length > 0 || dueTasks(queue, runs).length > 0;

/** Tasks that do not land on the user's branch or files need not wait for one another. */
export const kindOfTurn = ({ noMerge, pr }: Settings): Origin['queue'] => (noMerge || pr ? 'side-by-side' : 'in-turn');

/** A task that goes in turn starts from its branch as the one before left it. */
export const startsFromTip = ({ origin, tracks, calls }: RunState): boolean =>
  origin.queue === 'in-turn' && origin.target === 'branch' && tracks.length === 0 && calls.length === 0;
