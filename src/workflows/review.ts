import { carryOverReview } from './earlier-review.js';
import type { Job } from '../model/job.js';
import type { Outcome } from '../model/outcome.js';
import { MAIN, trackOf, type Track } from '../model/state.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { confirmRunningOthersCode } from '../moves/trust.js';
import { converge } from './converge.js';

type ReviewJob = Extract<Job, { workflow: 'review' }>;

// Every role of a review gets the task, so it says what the work must be and not what to do with it.
const TASKS = {
  change: 'This change exists already, and has no spec. It must do what it is meant to do, and harm nothing else.',
  file: 'This file exists already, and must be correct as it stands. All of it is in scope, so a diff shows it as new.',
  plan: 'This plan exists already, and must be fit to carry out. All of it is in scope, so a diff shows it as new.',
};

function taskOf({ target, plan }: ReviewJob): string {
  if (plan === undefined) return TASKS[target === 'file' || target === 'plan' ? target : 'change'];
  return `This change exists already. It must carry out the plan below, in full, as written and without faults.\n\n${plan}`;
}

export async function openReview(run: Run, job: ReviewJob): Promise<Track> {
  const { description, against, since = against, earlier } = job;
  // Other words would open a new track, so a run that an older release began keeps its own.
  const task = trackOf(run.state)?.task ?? taskOf(job);
  const opening = { id: MAIN, kind: 'existing' as const, title: description, task, base: since, builtOn: [] };
  const track = await openTrack(run, opening, { version: run.state.origin.base });
  if (earlier) await carryOverReview(run, track, earlier);
  return track;
}

export async function review(run: Run, job: ReviewJob): Promise<Outcome> {
  const track = await openReview(run, job);
  confirmRunningOthersCode(run);
  return converge(run, track);
}
