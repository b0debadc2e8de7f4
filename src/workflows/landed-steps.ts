// The steps of a plan that earlier runs have landed, and that are therefore not built again.
import type { PlanStep } from '../model/plan.js';
import { withoutTicks } from '../model/plan/boxes.js';
import { stepsToBuild } from '../model/plan/order.js';
import { isTaskOf } from '../model/plan/step-task.js';
import { hasLanded, landedStepsOf, tracksInUse, type RunState, type Track } from '../model/state.js';
import { earlierRuns } from '../moves/earlier-runs.js';
import type { Run } from '../moves/run.js';

export async function landedSteps(run: Run, steps: readonly PlanStep[]): Promise<string[]> {
  const tracks: Track[] = [];
  for (const earlier of earlierRuns(run)) {
    if (isSamePlan(earlier, run.state) && (await isInBase(run, earlier))) tracks.push(...landedTracks(earlier));
  }
  const landed = new Set<string>();
  for (const step of stepsToBuild(steps, ({ done }) => done)) {
    // "Update the manual" after other work is another step, although it reads the same.
    const hasItsFoundation = step.dependencies.every((id) => landed.has(id));
    if (hasItsFoundation && tracks.some(({ id, task }) => id === step.id && isTaskOf(step, task))) landed.add(step.id);
  }
  return [...landed];
}

function isSamePlan({ job: a }: RunState, { job: b }: RunState): boolean {
  if (a.workflow !== 'steps' || b.workflow !== 'steps') return false;
  return (a.planFile !== undefined && a.planFile === b.planFile) || withoutTicks(a.plan) === withoutTicks(b.plan);
}

const landedTracks = (state: RunState): Track[] =>
  tracksInUse(state).filter(({ id }) => hasLanded(state) || landedStepsOf(state)?.ids.includes(id));

/** The landing is in the history that this run starts from, and nobody has reverted it there. */
async function isInBase({ repository: { git }, state }: Run, earlier: RunState): Promise<boolean> {
  const landing = earlier.landings.at(-1);
  if (!landing || landing.target === 'edits') return false;
  const base = state.origin.base.commit;
  const shared = await git.text(['merge-base', landing.after, base], { accept: [1, 128] });
  if (shared !== landing.after) return false;
  const range = `${landing.after}..${base}`;
  return (await git.text(['rev-list', '-1', `--grep=This reverts commit ${landing.after}`, range, '--'])) === '';
}
