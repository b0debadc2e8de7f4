import { Halt } from '../../model/outcome.js';
import { sumUsage } from '../../model/usage.js';
import { ask, giveUp } from '../ask.js';
import type { Run } from '../run.js';

/** Pauses once the budget is spent. Only the user, never --yes, may allow as much again. */
export function keepToBudget(run: Run): void {
  const { maxCost } = run.state.settings;
  if (maxCost === undefined) return;
  const spent = sumUsage(run.state.calls.map(({ usage }) => usage)).cost_usd ?? 0;
  if (run.state.calls.some(({ endedAt, failure, usage }) => endedAt && !failure && usage?.cost_usd === undefined)) {
    run.notice('An agent in this run reports no cost, so --max-cost cannot count its calls.');
  }
  for (let budgets = 1; spent >= maxCost * budgets; budgets++) {
    const text = `The run has cost $${spent.toFixed(2)}, and its budget is $${(maxCost * budgets).toFixed(2)}. Resume with a higher --max-cost, or allow more.`;
    const choices = [
      { id: 'more', label: `Allow $${maxCost.toFixed(2)} more` },
      { id: 'stop', label: 'Stop' },
    ];
    const question = { id: `budget-${maxCost}-${budgets}`, text, choices, recommended: 'stop' };
    if (ask(run, question, { evenWithYes: true, code: 'BUDGET' }).choice === 'stop')
      throw giveUp(run, question.id, new Halt('STOPPED', 'BUDGET', text));
  }
}
