import * as z from 'zod';
import { hasChange, hasLanded, type RunState } from './state.js';

/**
 * `ready`: approved, and waits for Accept. `done`: approved, with nothing to land. `interrupted`: its worker died.
 * `commented`: the user has asked for changes that no fixer has seen. `declined`: rejected by the user.
 * `unreadable`: its journal is damaged, or from a newer version.
 */
export const runStatusSchema = z.enum([
  'queued',
  'running',
  'interrupted',
  'paused',
  'stopped',
  'failed',
  'rejected',
  'commented',
  'ready',
  'done',
  'landed',
  'undone',
  'declined',
  'unreadable',
]);
export type RunStatus = z.infer<typeof runStatusSchema>;

/** The journal alone cannot tell a running run from an interrupted one; the client can, by the run's lock. */
export function statusOf(state: RunState): RunStatus {
  const { life } = state;
  if (life.stage === 'working') return state.origin.queue && state.starts === 0 ? 'queued' : 'running';
  if (hasLanded(state)) return 'landed';
  if (life.stage === 'undone' && state.landings.length === 0) return 'undone';
  const { verdict, code } = life.outcome;
  switch (verdict) {
    case 'APPROVED':
    case 'ARBITRATED':
      return hasChange(state) ? 'ready' : 'done';
    case 'REJECT':
      if (code === 'DECLINED') return 'declined';
      return code === 'CHANGES_REQUESTED' ? 'commented' : 'rejected';
    case 'PAUSED':
      return 'paused';
    case 'STOPPED':
      return 'stopped';
    case 'NOT_VERIFIED':
    case 'ERROR':
      return 'failed';
  }
}
