import * as z from 'zod';
import { Halt } from '../../model/outcome.js';
import { sumUsage } from '../../model/usage.js';
import { answerOrPause, giveUp } from '../ask.js';
import type { Run } from '../run.js';

/** What "more" allows when the budget is nothing. */
const LEAST_MORE = 1;

const dollars = (amount: number) => `$${amount.toFixed(2)}`;

/** Pauses once the budget is spent. Only the user, never --yes, may allow as much again. */
export function keepToBudget(run: Run): void {
  const { maxCost } = run.state.settings;
  if (maxCost === undefined) return;
  const spent = sumUsage(run.state.calls.map(({ usage }) => usage)).cost_usd ?? 0;
  if (run.state.calls.some(({ endedAt, failure, usage }) => endedAt && !failure && usage?.cost_usd === undefined)) {
    run.notice('An agent in this run reports no cost, so the budget cannot count its calls.');
  }
  for (let count = 1, budget = maxCost; spent >= budget; count++) {
    const id = `budget-${maxCost}-${count}`;
    budget = run.recall(id, z.number()) ?? askForMore(run, id, { spent, budget, more: maxCost || LEAST_MORE });
  }
}

/** The new budget. It counts from what is spent, so that one answer is enough however far a call overshot. */
function askForMore(
  run: Run,
  id: string,
  { spent, budget, more }: Record<'spent' | 'budget' | 'more', number>,
): number {
  const text = `The run has cost ${dollars(spent)}, and its budget is ${dollars(budget)}. Allow more, or resume with a higher budget.`;
  const choices = [
    { id: 'more', label: `Allow ${dollars(more)} more` },
    { id: 'stop', label: 'Stop' },
  ];
  const { choice } = answerOrPause(
    run,
    { id, text, choices, recommended: 'stop' },
    { evenWithYes: true, code: 'BUDGET' },
  );
  if (choice === 'stop') throw giveUp(run, id, new Halt('STOPPED', 'BUDGET', text));
  run.record({ type: 'remembered', key: id, value: spent + more });
  return spent + more;
}
