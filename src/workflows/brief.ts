// The ways to a plan's steps that need a writer first. The user approves each document before the next is begun.
import type { Job } from '../model/job.js';
import type { Outcome } from '../model/outcome.js';
import { parsePlan } from '../model/plan.js';
import { trackOf } from '../model/state.js';
import type { Run } from '../moves/run.js';
import { agreeOn } from './agree.js';
import { openDocument } from './document.js';
import { runSteps } from './steps.js';

const RESTATE =
  'The user has planned this work already, but not as steps that can be carried out one by one. Put it into steps. Keep their steps, order and decisions, and add no work of your own. Leave out what is marked as done, cancelled, deferred or turned down.';

export async function fromBrief(run: Run, brief: string): Promise<Outcome> {
  const spec = await agreeOn(run, await openDocument(run, 'spec', 'spec', brief));
  if (typeof spec !== 'string') return spec;
  const plan = await agreeOn(run, await openDocument(run, 'plan', 'plan', spec));
  return typeof plan === 'string' ? runSteps(run, { plan, spec }) : plan;
}

/** The user's own plan: as it is if its steps are plain, and else as the plan writer restates it. */
export async function fromPlan(run: Run, job: Extract<Job, { workflow: 'steps' }>): Promise<Outcome> {
  const { plan: given, spec, design, only } = job;
  const hasBegunAsItIs = run.state.steps.length > 0 && !trackOf(run.state, 'plan');
  if (hasBegunAsItIs || parsePlan(given).steps.length > 0) return runSteps(run, { plan: given, spec, design }, only);

  run.notice('This plan has no plain steps. The plan writer puts it into steps, which you then approve.');
  const sources = [spec, design, given].filter(Boolean).join('\n\n');
  const plan = await agreeOn(run, await openDocument(run, 'plan', 'plan', `${sources}\n\n---\n\n${RESTATE}`));
  // What the user wrote stays the measure of the result.
  return typeof plan === 'string'
    ? runSteps(run, { plan, spec: [spec ?? [], given].flat().join('\n\n'), design })
    : plan;
}
