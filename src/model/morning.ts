// The summary of a night's work, which the terminal and the editor both show.
import * as z from 'zod';
import { assumptionsOf } from './assumptions.js';
import { EXIT, exitCodeOf } from './exit-code.js';
import { headline } from './headline.js';
import { obstacleOf } from './life.js';
import { spentOf, whyHeld, type Queue } from './queue.js';
import { openQuestions, type RunState } from './state.js';
import { summarySchema, type RunSummary } from './summary.js';
import { dollars, sumUsage, usageSchema } from './usage.js';

/** In the order in which they are shown. */
export const groupSchema = z.enum(['needs-you', 'ready', 'landed', 'over', 'working', 'queued']);
type Group = z.infer<typeof groupSchema>;

export const HEADINGS: Record<Group, string> = {
  'needs-you': 'Needs you',
  ready: 'Ready to accept',
  landed: 'Landed',
  over: 'Ended with nothing to land',
  working: 'At work',
  queued: 'Waiting in the queue',
};

export const rowSchema = summarySchema
  .pick({ id: true, title: true, status: true, startedAt: true, recommended: true })
  .extend({
    group: groupSchema,
    /** How it ended, or what it needs. */
    why: z.string(),
    assumptions: z.array(z.string()),
    usage: usageSchema,
    exitCode: z.int(),
  });
export type Row = z.infer<typeof rowSchema>;

/** A run whose journal cannot be read has no state. */
export function rowOf(summary: RunSummary, state: RunState | undefined): Row {
  const { id, title, status, startedAt, recommended } = summary;
  const group = groupOf(summary, state);
  return {
    id,
    title,
    status,
    startedAt,
    group,
    recommended,
    why: state ? whyOf(summary, state) : (summary.outcome?.message ?? ''),
    assumptions: state ? assumptionsOf(state) : [],
    usage: sumUsage(state?.calls.map(({ usage }) => usage) ?? []),
    exitCode: exitCodeIn(group, state),
  };
}

function groupOf({ status, openQuestions }: RunSummary, state: RunState | undefined): Group {
  if (!state || openQuestions > 0 || obstacleOf(state)) return 'needs-you';
  if (status === 'queued' || status === 'ready' || status === 'landed') return status;
  if (status === 'running') return 'working';
  return wasRemoved(status, state) || ['done', 'declined', 'undone'].includes(status) ? 'over' : 'needs-you';
}

const wasRemoved = (status: RunSummary['status'], { starts }: RunState): boolean =>
  status === 'stopped' && starts === 0;

function whyOf({ status }: RunSummary, state: RunState): string {
  const [question] = openQuestions(state);
  if (question) return question.text;
  if (wasRemoved(status, state)) return 'You took it out of the queue before it began.';
  if (status === 'interrupted') return 'It was interrupted. Resume it to go on from where it was.';
  return [headline(state), obstacleOf(state)?.message].filter(Boolean).join(' ');
}

/** What the user turned down or took out of the queue is no bad news to them. */
function exitCodeIn(group: Group, state: RunState | undefined): number {
  if (group === 'queued') return EXIT.paused;
  if (group === 'over') return EXIT.done;
  const code = state ? exitCodeOf(state) : EXIT.unfinished;
  return code === EXIT.arbitrated ? EXIT.done : code;
}

/** Sentences about the queue as a whole: why it is held, and its budget. */
export function describeQueue(queue: Queue, runs: readonly RunSummary[]): string[] {
  const { budget } = queue;
  const held = whyHeld(queue, runs);
  return [
    ...(held === 'paused' ? [`The queue is paused. ${queue.fault ?? ''}`.trim()] : []),
    ...(held === 'budget' ? ['The queue waits for a higher budget.'] : []),
    ...(budget ? [`The queue has spent ${dollars(spentOf(budget, runs))} of its ${dollars(budget.limit)}.`] : []),
  ];
}
