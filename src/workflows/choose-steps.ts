// Which steps of its plan a run builds, and in which order.
import * as z from 'zod';
import type { PlanStep } from '../model/plan.js';
import { stepsToBuild, withDependencies } from '../model/plan/order.js';
import { stepTextIn } from '../model/plan/step-task.js';
import { trackOf, type RunState } from '../model/state.js';
import { listed } from '../model/words.js';
import type { Run } from '../moves/run.js';
import { landedSteps } from './landed-steps.js';

interface Reading {
  /** The plan's text, and the steps that were read from it. */
  plan: string;
  steps: readonly PlanStep[];
  only?: readonly string[];
}

export async function chooseSteps(run: Run, { plan, steps, only }: Reading): Promise<PlanStep[]> {
  const { state } = run;
  const landed = await run.once('landed-steps', z.array(z.string()), () => landedSteps(run, steps));
  // Ticking a step that this run has built must not drop its work. Ticking a rejected one sets it aside.
  const isInHand = ({ id }: PlanStep) => {
    const track = trackOf(state, id);
    return track !== undefined && !track.dropped && track.outcome?.verdict !== 'REJECT';
  };
  const isFinished = (step: PlanStep) => (step.done || landed.includes(step.id)) && !isInHand(step);
  const finished = steps.filter(isFinished).map(({ id }) => id);
  if (finished.length > 0) run.notice(`These steps are ticked or have landed, and are left out: ${listed(finished)}.`);

  const wasEdited = state.documents !== undefined && state.documents.plan !== plan;
  const toBuild = stepsToBuild(wasEdited ? steps : asBegun(state, steps), isFinished);
  return only ? withDependencies(toBuild, only) : toBuild;
}

/** A run keeps the reading of its plan that it began with, also if another version of this program began it. */
function asBegun(state: RunState, steps: readonly PlanStep[]): readonly PlanStep[] {
  if (steps.length === 0) {
    return state.steps.map(({ id, title, dependencies }) => {
      const task = trackOf(state, id)?.task;
      const text = task === undefined ? `Step ${id}: ${title}` : stepTextIn(task);
      return { id, title, dependencies, text, files: [], followsEarlier: false, done: false, line: 1 };
    });
  }
  const begun = new Map(state.steps.filter(({ id }) => trackOf(state, id)).map((step) => [step.id, step]));
  return steps.map((step) => {
    const dependencies = step.followsEarlier ? begun.get(step.id)?.dependencies : undefined;
    return dependencies ? { ...step, dependencies, followsEarlier: false } : step;
  });
}
