// Carrying out a plan: each step is a loop of its own, and the joined result is one more.
import { isDeepStrictEqual } from 'node:util';
import type { PlanDocuments } from '../model/job.js';
import { isApproved, outcome, type Outcome } from '../model/outcome.js';
import { parsePlan, type PlanStep } from '../model/plan.js';
import { withoutTicks } from '../model/plan/boxes.js';
import { criteriaOf, requirementsOf } from '../model/spec-items.js';
import { MAIN, trackOf, type Track } from '../model/state.js';
import { listed, oneLine } from '../model/words.js';
import { join } from '../moves/join.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { chooseSteps } from './choose-steps.js';
import { converge } from './converge.js';
import { schedule } from './schedule.js';
import { runStep } from './step.js';

const JOINED =
  'Each step below has been built and reviewed alone. This is the joined result; what matters most now is whether the steps fit together and, between them, do all that was asked.';

/** With `only`, just those steps and what they need. */
export async function runSteps(run: Run, documents: PlanDocuments, only?: readonly string[]): Promise<Outcome> {
  const { state } = run;
  const { plan, spec = '' } = documents;
  const { notes, steps: written } = parsePlan(plan);
  const steps = await chooseSteps(run, { plan, steps: written, only });
  if (steps.length === 0)
    return outcome('APPROVED', 'APPROVED', 'Every step has landed already, so nothing was built.');
  run.record({
    type: 'planned',
    steps: steps.map(({ id, title, dependencies }) => ({ id, title, dependencies })),
    documents: isDeepStrictEqual(documents, state.documents) ? undefined : documents,
  });

  const { approved, failures } = await buildAll(run, steps, spec);
  if (failures.length > 0) return outcome('REJECT', 'STEP_REJECTED', listed(failures, 3));

  const whole = only ? steps.map(({ text }) => text).join('\n\n') : `${spec}\n\n${plan}`.trim();
  const task = `${JOINED}\n\n${whole}`;
  const known = trackOf(state)?.task ?? '';
  const opening = {
    id: MAIN,
    kind: 'planned' as const,
    title: titleOfWork(only ? [] : [spec, notes], steps) ?? state.settings.feature,
    task: withoutTicks(known) === withoutTicks(task) ? known : task,
    criteria: only ? [] : criteriaOf(`${spec}\n\n# The plan\n\n${notes}`),
    base: state.origin.base,
    builtOn: steps.map(({ id }) => id),
  };
  return converge(run, await openTrack(run, opening, await join(run, approved)));
}

/** The approved tracks in the plan's order, and why the others failed. A failure skips the steps that need it. */
async function buildAll(run: Run, steps: readonly PlanStep[], spec: string) {
  const specItems = [...requirementsOf(spec), ...criteriaOf(spec)];
  const approved = new Map<string, Track>();
  const failures: string[] = [];
  const tracksOf = (ids: Iterable<string>) => [...ids].flatMap((id) => approved.get(id) ?? []);

  async function build(step: PlanStep, neighbours: readonly string[]): Promise<void> {
    if (!step.dependencies.every((id) => approved.has(id))) {
      run.record({ type: 'step-skipped', step: step.id });
      return;
    }
    // A step is not built again only because a neighbour that had failed has passed since.
    const earlier = trackOf(run.state, step.id)?.builtOn;
    const below = new Set([...step.dependencies, ...neighbours.filter((id) => earlier?.includes(id) ?? true)]);
    const track = await runStep(run, step, tracksOf(below), specItems);
    if (isApproved(track.outcome)) approved.set(step.id, track);
    else failures.push(oneLine(`${step.id}: ${track.outcome?.message ?? ''}`, 300));
  }

  // Steps with a file in common take turns, each on top of the last, though neither depends on the other.
  const touching = new Map<string, string[]>();
  const jobs = steps.map((step) => {
    const neighbours = [...new Set(step.files.flatMap((file) => touching.get(file) ?? []))];
    for (const file of step.files) touching.set(file, [...(touching.get(file) ?? []), step.id]);
    return { id: step.id, after: [...step.dependencies, ...neighbours], work: () => build(step, neighbours) };
  });
  await schedule(run, jobs);
  return { approved: tracksOf(steps.map(({ id }) => id)), failures };
}

/** The words by which templates name the kind of document, as in "Implementation Plan: Jam". */
const KIND_OF_DOCUMENT =
  /^(?:(?:feature|implementation) )?(?:spec(?:ification)?|plan|tasks?|feature|change|requirements(?: document)?)(?:\s*[:—–-]\s+|$)/i;

function titleOfWork(documents: readonly string[], steps: readonly PlanStep[]): string | undefined {
  const titles = documents.map((text) => /^# +(.+)/m.exec(text)?.[1]?.trim().replace(KIND_OF_DOCUMENT, ''));
  const title = titles.find(Boolean) ?? (steps.length === 1 ? steps[0]?.title : undefined);
  return title && oneLine(title, 72);
}
