// Which of a plan's steps are built, and what each waits for.
import type { PlanStep } from '../plan.js';
import { inDependencyOrder } from '../plan-check.js';

/**
 * The steps that are not finished, each after those that it needs. The order as written is spelled out as
 * dependencies, and a finished step hands its own on to the steps that needed it.
 */
export function stepsToBuild(steps: readonly PlanStep[], isFinished: (step: PlanStep) => boolean): PlanStep[] {
  const toBuild: PlanStep[] = [];
  /** For each step, the unfinished ones that stand for it. */
  const standIns = new Map<string, string[]>();
  /** The steps so far that no other needs. Waiting for these is waiting for all. */
  const loose = new Set<string>();
  for (const step of inDependencyOrder(steps)) {
    const stated = step.dependencies.flatMap((id) => standIns.get(id) ?? []);
    const dependencies = [...new Set([...stated, ...(step.followsEarlier ? loose : [])])];
    if (isFinished(step)) {
      standIns.set(step.id, dependencies);
      continue;
    }
    for (const id of dependencies) loose.delete(id);
    loose.add(step.id);
    standIns.set(step.id, [step.id]);
    toBuild.push({ ...step, dependencies });
  }
  return toBuild;
}

/** Those of the steps that are wanted, or that a wanted one needs. */
export function withDependencies(ordered: readonly PlanStep[], wanted: readonly string[]): PlanStep[] {
  const needed = new Set(wanted);
  for (const { id, dependencies } of ordered.toReversed()) {
    if (needed.has(id)) for (const dependency of dependencies) needed.add(dependency);
  }
  return ordered.filter(({ id }) => needed.has(id));
}
