import { UsageError } from '../model/errors.js';
import { checkPlan } from '../model/plan-check.js';
import type { Plan } from '../model/plan.js';

/** `name` says in the error where the plan is. */
export function refuseInvalidPlan(plan: Plan, name: string, spec?: string): void {
  const faults = checkPlan(plan, { spec });
  if (faults.length > 0)
    throw new UsageError(faults.map(({ line, message }) => `${name}:${line}: ${message}`).join('\n'));
}
