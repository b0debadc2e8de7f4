// What every list of runs shows, so that the tree, the status bar and the terminal agree.
import * as z from 'zod';
import { isOpen } from './finding.js';
import { isApproved, outcomeSchema } from './outcome.js';
import type { Role } from './roles.js';
import {
  findingsOf,
  landingBaseOf,
  hasLanded,
  headOf,
  openQuestions,
  roundOf,
  trackOf,
  type RunState,
} from './state.js';

export const summarySchema = z.object({
  id: z.string(),
  workflow: z.string(),
  /**
   * `ready`: approved, and waits for Accept. `done`: approved, with nothing to land. `interrupted`: its worker died.
   * `declined`: rejected by the user. `unreadable`: its journal is damaged, or from a newer version.
   */
  status: z.enum([
    'running',
    'interrupted',
    'paused',
    'stopped',
    'failed',
    'rejected',
    'ready',
    'done',
    'landed',
    'undone',
    'declined',
    'unreadable',
  ] as const),
  phase: z.string(),
  round: z.int(),
  outcome: outcomeSchema.optional(),
  openFindings: z.int(),
  openQuestions: z.int(),
  createdAt: z.number(),
  startedAt: z.number(),
  earlierMs: z.number(),
  endedAt: z.number().optional(),
  waitingUntil: z.number().optional(),
});
export type RunSummary = z.infer<typeof summarySchema>;
export type RunStatus = RunSummary['status'];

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

/** The journal alone cannot tell a running run from an interrupted one; the client can, by the run's lock. */
export function summarize(state: RunState): RunSummary {
  const { id, outcome, createdAt, startedAt, earlierMs, endedAt, waitingUntil } = state;
  const working = state.calls.filter((call) => !call.endedAt);
  return {
    id,
    outcome,
    createdAt,
    startedAt,
    earlierMs,
    endedAt,
    waitingUntil,
    workflow: state.job.workflow,
    status: statusOf(state),
    phase: outcome ? '' : phaseOf(state),
    round: Math.max(0, ...(working.length > 0 ? working.map(({ round }) => round) : state.tracks.map(roundOf))),
    openFindings: findingsOf(state).filter(isOpen).length,
    openQuestions: openQuestions(state).length,
  };
}

export function statusOf(state: RunState): RunStatus {
  if (!state.outcome) return 'running';
  if (hasLanded(state)) return 'landed';
  if (state.declined !== undefined) return 'declined';
  if (state.undone) return 'undone';
  if (isApproved(state.outcome)) return hasChange(state) ? 'ready' : 'done';
  const { verdict } = state.outcome;
  return verdict === 'REJECT'
    ? 'rejected'
    : verdict === 'PAUSED'
      ? 'paused'
      : verdict === 'STOPPED'
        ? 'stopped'
        : 'failed';
}

/** The run has something to land. */
export function hasChange(state: RunState): boolean {
  const main = trackOf(state);
  return main !== undefined && main.revisions.length > 0 && headOf(main).tree !== landingBaseOf(state, main).tree;
}

function phaseOf(state: RunState): string {
  const phases = new Set(state.calls.filter((call) => !call.endedAt).map(({ role }) => PHASES[role]));
  if (state.gateRuns.some((gate) => !gate.endedAt)) phases.add('gates');
  if (phases.size > 0) return [...phases].join(' + ');
  if (state.waitingUntil) return 'waiting for quota';
  if (state.acceptance ?? isApproved(trackOf(state)?.outcome)) return 'land';
  const last = state.calls.at(-1);
  return last ? PHASES[last.role] : 'prepare';
}

export const needsUser = ({ status, openQuestions }: RunSummary): boolean =>
  openQuestions > 0 || ['ready', 'rejected', 'paused', 'failed', 'interrupted'].includes(status);

/** Time spent working, without the time that the run lay paused. */
export const elapsedMs = (run: Pick<RunSummary, 'earlierMs' | 'startedAt' | 'endedAt'>, now: number): number =>
  run.earlierMs + (run.endedAt ?? now) - run.startedAt;
