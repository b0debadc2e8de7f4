// One step of a plan: a loop of its own, on top of the steps that it needs.
import { isApproved } from '../model/outcome.js';
import type { PlanStep } from '../model/plan.js';
import { isTaskOf, taskOfStep } from '../model/plan/step-task.js';
import { criteriaOf, type SpecItem } from '../model/spec-items.js';
import { headOf, trackOf, type RunState, type Track } from '../model/state.js';
import { listed, oneLine } from '../model/words.js';
import { join, withFoundations } from '../moves/join.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { converge } from './converge.js';

const MOST_EARLIER_STEPS = 30;

/**
 * The step's track; or, if the steps below it collide and cannot be reconciled, the track that tried.
 * `specItems` are the spec's requirements and criteria.
 */
export async function runStep(
  run: Run,
  step: PlanStep,
  below: readonly Track[],
  specItems: readonly SpecItem[],
): Promise<Track> {
  const builtOn = below.map(({ id }) => id);
  const joined = await join(run, below);
  let base = joined.version;
  if (joined.conflicts.length > 0) {
    const tasks = below.map(({ task }) => task).join('\n\n');
    const opening = {
      id: `${step.id}+merge`,
      kind: 'code' as const,
      title: `Join ${listed(builtOn)}`,
      task: `These steps were built side by side, and must now work together.\n\n${tasks}`,
      criteria: [],
      base: run.state.origin.base,
      builtOn,
    };
    const merge = await openTrack(run, opening, joined);
    if (!isApproved(await converge(run, merge))) return merge;
    base = headOf(merge);
  }

  const words = new Set(step.text.toUpperCase().match(/\b[A-Z]+-?\d+(\.\d+)*/g));
  const named = specItems.filter(({ id }) => words.has(id.toUpperCase()));
  const known = trackOf(run.state, step.id)?.task;
  const track = await openTrack(run, {
    id: step.id,
    kind: 'planned',
    title: step.title,
    task: known !== undefined && isTaskOf(step, known) ? known : taskOfStep(step, named),
    // The spec's criteria may need several steps, so they are checked on the joined result.
    criteria: criteriaOf(step.text).filter(({ id }) => !named.some((item) => item.id === id)),
    background: earlierWork(run.state, below),
    base,
    builtOn,
  });
  await converge(run, track);
  return track;
}

function earlierWork(state: RunState, below: readonly Track[]): string | undefined {
  const lines = withFoundations(state, below)
    .slice(0, MOST_EARLIER_STEPS)
    .map(({ id, title, revisions }) => `- ${id} (${title}): ${oneLine(revisions[0]?.summary ?? '', 400)}`);
  return lines.length > 0 ? `Earlier steps, whose work is in place:\n${lines.join('\n')}` : undefined;
}
