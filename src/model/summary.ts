// What every list of runs shows, so that the tree, the status bar and the terminal agree.
import * as z from 'zod';
import { actionSchema } from './action-names.js';
import { actionsOf } from './actions.js';
import { isOpen } from './finding.js';
import { originSchema } from './job.js';
import { acceptanceOf, endedAtOf, outcomeOf, waitingUntilOf } from './life.js';
import { isApproved, outcomeSchema } from './outcome.js';
import type { Role } from './roles.js';
import { runTitleOf } from './run-title.js';
import { findingsOf, openQuestions, roundOf, trackOf, type RunState } from './state.js';
import { runStatusSchema, statusOf, type RunStatus } from './status.js';
import { sumUsage } from './usage.js';

export const summarySchema = z.object({
  id: z.string(),
  workflow: z.string(),
  /** What the run is about, in the words of its task. */
  title: z.string(),
  /** The address of its pull request. */
  pullRequest: z.string().optional(),
  /** The work tree that it was started in. */
  checkout: z.string(),
  status: runStatusSchema,
  offered: z.array(actionSchema),
  recommended: actionSchema.optional(),
  phase: z.string(),
  round: z.int(),
  outcome: outcomeSchema.optional(),
  openFindings: z.int(),
  openQuestions: z.int(),
  queue: originSchema.shape.queue,
  /** In dollars, as far as agents report it. */
  cost: z.number().optional(),
  createdAt: z.number(),
  startedAt: z.number(),
  earlierMs: z.number(),
  endedAt: z.number().optional(),
  waitingUntil: z.number().optional(),
});
export type RunSummary = z.infer<typeof summarySchema>;

export const PHASES: Record<Role, string> = {
  builder: 'build',
  fixer: 'fix',
  'spec-writer': 'write',
  'plan-writer': 'write',
  planner: 'plan',
  researcher: 'research',
  critic: 'review',
  verifier: 'verify',
  challenger: 'challenge',
  evaluator: 'evaluate',
  validator: 'validate',
  judge: 'arbiter',
};

export function summarize(state: RunState, status: RunStatus = statusOf(state)): RunSummary {
  const { id, createdAt, startedAt, earlierMs } = state;
  const outcome = outcomeOf(state);
  const { offered, recommended } = actionsOf(state, status);
  const working = state.calls.filter((call) => !call.endedAt);
  return {
    id,
    title: runTitleOf(state),
    checkout: state.origin.checkout,
    pullRequest: state.pullRequest?.url,
    outcome,
    queue: state.origin.queue,
    cost: sumUsage(state.calls.map(({ usage }) => usage)).cost_usd,
    createdAt,
    startedAt,
    earlierMs,
    endedAt: status === 'interrupted' ? state.updatedAt : endedAtOf(state),
    waitingUntil: status === 'running' ? waitingUntilOf(state) : undefined,
    workflow: state.job.workflow,
    status,
    offered,
    recommended,
    phase: outcome || status === 'queued' ? '' : phaseOf(state),
    round: Math.max(0, ...(working.length > 0 ? working.map(({ round }) => round) : state.tracks.map(roundOf))),
    openFindings: findingsOf(state).filter(isOpen).length,
    openQuestions: openQuestions(state).length,
  };
}

function phaseOf(state: RunState): string {
  const phases = new Set(state.calls.filter((call) => !call.endedAt).map(({ role }) => PHASES[role]));
  if (state.gateRuns.some((gate) => !gate.endedAt)) phases.add('gates');
  if (phases.size > 0) return [...phases].join(' + ');
  if (waitingUntilOf(state)) return 'waiting for quota';
  if (acceptanceOf(state) ?? isApproved(trackOf(state)?.outcome)) return 'land';
  const last = state.calls.at(-1);
  return last ? PHASES[last.role] : 'prepare';
}

export const needsUser = ({ status, openQuestions }: RunSummary): boolean =>
  openQuestions > 0 || ['ready', 'rejected', 'commented', 'paused', 'failed', 'interrupted'].includes(status);

/** Time spent working, without the time that the run lay paused. */
export const elapsedMs = (run: Pick<RunSummary, 'earlierMs' | 'startedAt' | 'endedAt'>, now: number): number =>
  run.earlierMs + (run.endedAt ?? now) - run.startedAt;
