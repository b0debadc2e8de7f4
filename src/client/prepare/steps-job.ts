// Reading and checking the documents of a plan that is to be carried out.
import { resolve } from 'node:path';
import { UsageError } from '../../model/errors.js';
import type { Job } from '../../model/job.js';
import { parsePlan, type Plan } from '../../model/plan.js';
import { listed } from '../../model/words.js';
import { readPlanText } from '../../store/plan-text.js';
import { refuseInvalidPlan } from '../../workflows/valid-plan.js';
import type { Source, StartRequest } from '../request.js';
import { documentsBeside, namedSpec, planFileAt } from './plan-files.js';

type Input = Extract<StartRequest['input'], { workflow: 'steps' }>;

export function readStepsJob(input: Input, workdir: string, read: (source: Source, what: string) => string): Job {
  const planFile = 'file' in input.plan ? planFileAt(resolve(workdir, input.plan.file)) : undefined;
  const text = planFile ? read({ text: readPlanText(planFile) }, `plan ${planFile}`) : read(input.plan, 'plan');
  const given = input.spec && read(input.spec, 'spec');
  const plan = parsePlan(text);
  if (plan.steps.length > 0) refuseInvalidPlan(plan, planFile ?? 'plan', given);
  refuseNothingToDo(plan, input.only);

  const beside = planFile ? documentsBeside(planFile) : {};
  const spec = given ?? (plan.spec ? namedSpec(plan.spec, planFile, workdir) : undefined) ?? beside.spec;
  return { workflow: 'steps', plan: text, planFile, spec, design: beside.design, only: input.only };
}

function refuseNothingToDo({ steps }: Plan, only: readonly string[] | undefined): void {
  const ids = steps.map(({ id }) => id);
  const unknown = only?.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const there = ids.length > 0 ? `there are ${listed(ids, 30)}` : 'the plan has no plain steps';
    throw new UsageError(`There is no step ${unknown}; ${there}.`);
  }
  const wanted = steps.filter(({ id }) => only?.includes(id) ?? true);
  if (wanted.length > 0 && wanted.every(({ done }) => done)) {
    const which = only ? `Step ${listed(only)}` : 'Every step of the plan';
    throw new UsageError(`${which} is ticked, so there is nothing to build. Take a tick away to have it built.`);
  }
}
