// How runs and findings look and read, in the tree, the status bar and quick picks alike.
import * as vscode from 'vscode';
import type { Finding, Severity } from '../model/finding.js';
import { splitRunId } from '../model/names.js';
import type { Question } from '../model/question.js';
import type { RunStatus } from '../model/status.js';
import type { RunSummary } from '../model/summary.js';
import { counted, oneLine } from '../model/words.js';

const [GOOD, BAD, WARNING, INFO] = [
  'testing.iconPassed',
  'problemsErrorIcon.foreground',
  'problemsWarningIcon.foreground',
  'problemsInfoIcon.foreground',
];

const ICONS = {
  queued: ['list-ordered'],
  running: ['sync~spin'],
  waiting: ['watch', WARNING],
  question: ['question', WARNING],
  interrupted: ['debug-disconnect', WARNING],
  paused: ['debug-pause', WARNING],
  stopped: ['debug-stop'],
  failed: ['warning', WARNING],
  rejected: ['error', BAD],
  commented: ['request-changes', WARNING],
  ready: ['pass-filled', GOOD],
  done: ['pass', GOOD],
  landed: ['git-merge', 'charts.purple'],
  undone: ['discard'],
  declined: ['circle-slash'],
  unreadable: ['bug', BAD],
  pending: ['circle-large-outline'],
  'pull-request': ['git-pull-request'],
  blocker: ['error', BAD],
  major: ['warning', WARNING],
  minor: ['info', INFO],
  nit: ['comment'],
} satisfies Record<RunStatus | Severity | 'waiting' | 'question' | 'pending' | 'pull-request', [string, string?]>;
export type Look = keyof typeof ICONS;

export function iconOf(look: Look): vscode.ThemeIcon {
  const [id, colour] = ICONS[look] as [string, string?];
  return new vscode.ThemeIcon(id, colour === undefined ? undefined : new vscode.ThemeColor(colour));
}

export const lookOfRun = ({ status, openQuestions, waitingUntil }: RunSummary): Look =>
  openQuestions > 0 ? 'question' : status === 'running' && waitingUntil ? 'waiting' : status;

export const lookOfFinding = ({ status, severity }: Finding): Look =>
  status === 'open' || status === 'note' ? severity : status === 'resolved' ? 'done' : 'declined';

/** A run's title, short enough to leave room for its state. A later run of the same task has its number. */
export function nameOf({ id, title }: Pick<RunSummary, 'id' | 'title'>, length = 40): string {
  const number = splitRunId(id)?.number ?? 1;
  return oneLine(title, length) + (number > 1 && title !== id ? ` #${number}` : '');
}

const STATUS_WORDS: Partial<Record<RunStatus, string>> = {
  ready: 'ready to accept',
  rejected: 'not approved',
  commented: 'changes requested',
  done: 'approved',
  failed: 'could not finish',
  declined: 'rejected by you',
};

/** Such as "verify · round 2" or "not approved · 1 open finding". */
export function describeRun(run: RunSummary): string {
  if (run.openQuestions > 0) return 'needs your answer';
  if (run.status === 'running')
    return run.waitingUntil
      ? `waiting for quota until ${timeOf(run.waitingUntil)}`
      : run.phase + (run.round > 0 ? ` · round ${run.round}` : '');
  const open = counted(run.openFindings, 'open finding');
  const status = STATUS_WORDS[run.status] ?? run.status;
  if (run.openFindings === 0) return status;
  return run.workflow === 'review' && run.status === 'rejected' ? open : `${status} · ${open}`;
}

/** Such as "major, open, reproduced". */
export const describeFinding = ({ severity, status, proofStatus }: Finding): string =>
  [
    severity,
    status,
    proofStatus && (proofStatus === 'fixed' ? 'proof passes' : `proof ${proofStatus.replace('_', ' ')}`),
  ]
    .filter(Boolean)
    .join(', ');

export function findingText({ summary, evidence, impact, recommendation }: Finding): string {
  const details = Object.entries({ Evidence: evidence, Impact: impact, Recommendation: recommendation });
  return [summary, ...details.flatMap(([name, text]) => (text ? [`${name}: ${text}`] : []))].join('\n\n');
}

/** A notification or a title would flatten or cut it, and nobody should answer what they could not read. */
export const isLong = ({ text }: Question): boolean => text.length > 300 || text.includes('\n');

/** With the day, unless that is today. */
export function timeOf(ms: number): string {
  const date = new Date(ms);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
}
