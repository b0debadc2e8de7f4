import type { Job } from './job.js';
import { trackOf, type RunState } from './state.js';
import { titleOf } from './title.js';
import { oneLine } from './words.js';

/** What a run is about, in the words of its task. It is known from the start, before any track is open. */
export function runTitleOf(state: RunState): string {
  const { job } = state;
  // The rest of a review's description says what the work is compared with.
  if (job.workflow === 'review') return oneLine(`Review: ${job.description.split(/, |\.(?: |$)/, 1).join('')}`, 72);
  const parts = oneLine(state.steps.map(({ title }) => title).join(', '), 72);
  return trackOf(state)?.title ?? (titleOf(taskOf(job) ?? '') || parts || state.settings.feature);
}

/** The document that says what the user asked for. */
export function taskOf(job: Job): string | undefined {
  if (job.workflow === 'loop' || job.workflow === 'plan') return job.spec;
  if (job.workflow === 'steps') return job.spec ?? job.plan;
  return job.workflow === 'review' ? job.plan : job.brief;
}
