import * as z from 'zod';
import { Halt } from '../../model/outcome.js';
import { isCoveredBy, spentOf } from '../../model/queue.js';
import { summarize } from '../../model/summary.js';
import { dollars, sumUsage } from '../../model/usage.js';
import { readQueue, updateQueue } from '../../store/queue.js';
import { answerOrPause, giveUp } from '../ask.js';
import { summariesOfAll } from '../earlier-runs.js';
import type { Run } from '../run.js';

/** What "more" allows when the budget is nothing. */
const LEAST_MORE = 1;

/** Pauses once the budget is spent. Only the user, never --yes, may allow as much again. */
export function keepToBudget(run: Run): void {
  const { maxCost } = run.state.settings;
  if (maxCost === undefined) return;
  warnOfUnknownCost(run);
  const spent = sumUsage(run.state.calls.map(({ usage }) => usage)).cost_usd ?? 0;
  for (let count = 1, limit = maxCost; spent >= limit; count++) {
    const id = `budget-${maxCost}-${count}`;
    const allowed = run.recall(id, z.number());
    limit = allowed ?? askForMore(run, id, 'run', { spent, limit, maxCost });
    if (allowed === undefined) run.record({ type: 'remembered', key: id, value: limit });
  }
}

/** The same, for the one budget that the queue's tasks share. */
export async function keepToQueueBudget(run: Run): Promise<void> {
  const { commonDir } = run.repository;
  const budget = run.state.origin.queue && readQueue(commonDir).budget;
  if (!budget || !isCoveredBy(budget, summarize(run.state))) return;
  warnOfUnknownCost(run);
  const spent = spentOf(budget, summariesOfAll(run));
  if (spent < budget.limit) return;
  const limit = askForMore(run, `queue-budget-${budget.limit.toFixed(2)}`, 'queue', { ...budget, spent });
  await updateQueue(commonDir, () => ({ budget: { ...budget, limit } }));
}

function warnOfUnknownCost(run: Run): void {
  if (run.state.calls.some(({ endedAt, failure, usage }) => endedAt && !failure && usage?.cost_usd === undefined)) {
    run.notice('An agent in this run reports no cost, so the budget cannot count its calls.');
  }
}

/** The new limit. It counts from what is spent, so that one answer is enough however far a call overshot. */
function askForMore(
  run: Run,
  id: string,
  payer: 'run' | 'queue',
  { spent, limit, maxCost }: Record<'spent' | 'limit' | 'maxCost', number>,
): number {
  const more = maxCost || LEAST_MORE;
  const code = payer === 'run' ? 'BUDGET' : 'QUEUE_BUDGET';
  const text = `The ${payer} has cost ${dollars(spent)}, and its budget is ${dollars(limit)}. Allow more, or resume with a higher budget.`;
  const choices = [
    { id: 'more', label: `Allow ${dollars(more)} more` },
    { id: 'stop', label: 'Stop' },
  ];
  const { choice } = answerOrPause(run, { id, text, choices, recommended: 'stop' }, { evenWithYes: true, code });
  if (choice === 'stop') throw giveUp(run, id, new Halt('STOPPED', code, text));
  return spent + more;
}
