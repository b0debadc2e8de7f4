// The icon, colour and words of each state.
import type { FindingStatus, Severity } from '../model/finding.js';
import { obstacleOf, outcomeOf, waitingUntilOf } from '../model/life.js';
import type { Verdict } from '../model/outcome.js';
import { openQuestions, type RunState } from '../model/state.js';
import type { RunStatus } from '../model/status.js';
import { bad, busy, good, muted, warn, type Mark } from './parts/icon.js';

const QUESTION: Mark = { icon: 'question', tone: 'warn', label: 'Needs your answer' };

export const STATUSES: Record<RunStatus, Mark> = {
  queued: muted('Queued', 'list-ordered'),
  running: busy('Running'),
  interrupted: warn('Interrupted'),
  paused: { icon: 'debug-pause', tone: 'warn', label: 'Paused' },
  stopped: muted('Stopped', 'debug-stop'),
  failed: bad('Failed'),
  rejected: bad('Not approved'),
  commented: { icon: 'request-changes', tone: 'warn', label: 'Changes requested' },
  ready: good('Ready to accept'),
  done: good('Done'),
  landed: { icon: 'git-merge', tone: 'good', label: 'Landed' },
  undone: muted('Undone', 'discard'),
  declined: muted('Rejected by you', 'circle-slash'),
  unreadable: bad('Unreadable'),
};

export function runMark(state: RunState, status: RunStatus): Mark {
  if (status === 'landed' && state.landings.some(({ override }) => override)) return warn('Landed by your override');
  if (status !== 'interrupted' && openQuestions(state).length > 0) return QUESTION;
  if (status === 'running' && waitingUntilOf(state)) return { icon: 'watch', tone: 'warn', label: 'Waiting for quota' };
  if (status === 'ready' && obstacleOf(state)) return warn('Cannot land yet');
  if (status === 'ready' && outcomeOf(state)?.verdict === 'ARBITRATED') return VERDICTS.ARBITRATED;
  const ended = outcomeOf(state);
  if (status === 'failed' && ended) return VERDICTS[ended.verdict];
  return STATUSES[status];
}

export const VERDICTS: Record<Verdict, Mark> = {
  APPROVED: good('Approved'),
  ARBITRATED: { icon: 'law', tone: 'good', label: 'Approved by the arbiter' },
  REJECT: STATUSES.rejected,
  NOT_VERIFIED: warn('Not verified'),
  PAUSED: STATUSES.paused,
  STOPPED: STATUSES.stopped,
  ERROR: STATUSES.failed,
};

export const SEVERITY_MARKS: Record<Severity, Mark> = {
  blocker: bad('Blocker'),
  major: warn('Major'),
  minor: { icon: 'info', tone: 'busy', label: 'Minor' },
  nit: muted('Nit', 'lightbulb'),
};

export const FINDING_MARKS: Record<FindingStatus, Mark> = {
  open: bad('Open'),
  resolved: good('Resolved'),
  rejected: muted('Not upheld', 'circle-slash'),
  dismissed: muted('Dismissed', 'circle-slash'),
  note: muted('Note', 'note'),
};
