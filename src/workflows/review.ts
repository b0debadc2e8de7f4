import type { Job } from '../model/job.js';
import type { Outcome } from '../model/outcome.js';
import { MAIN } from '../model/state.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { confirmRunningOthersCode } from '../moves/trust.js';
import { converge } from './converge.js';

const TASKS = {
  change:
    'Review this existing change. There is no spec: take its purpose from the code, and judge whether it achieves that without harm.',
  file: 'Review this file as it stands. The diff shows it as new, so all of it is in scope.',
  plan: 'Review this plan as it stands. The diff shows it as new, so all of it is in scope.',
};

export async function review(run: Run, job: Extract<Job, { workflow: 'review' }>): Promise<Outcome> {
  const { target, description, against, plan } = job;
  const task =
    plan === undefined
      ? TASKS[target === 'file' || target === 'plan' ? target : 'change']
      : `Review this existing change against the plan below: what it leaves out, does otherwise, or gets wrong.\n\n${plan}`;
  const opening = { id: MAIN, kind: 'existing' as const, title: description, task, base: against, builtOn: [] };
  const track = await openTrack(run, opening, { version: run.state.origin.base });
  confirmRunningOthersCode(run);
  return converge(run, track);
}
