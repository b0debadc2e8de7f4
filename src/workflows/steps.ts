// Carrying out a plan: each step is a loop of its own, and the joined result is one more.
import { isApproved, outcome, type Outcome } from '../model/outcome.js';
import { inDependencyOrder } from '../model/plan-check.js';
import { parsePlan, type PlanStep } from '../model/plan.js';
import { criteriaOf, requirementsOf } from '../model/spec-items.js';
import { headOf, MAIN, trackOf, type Track } from '../model/state.js';
import { listed, oneLine } from '../model/words.js';
import { join, withFoundations } from '../moves/join.js';
import { titleOf } from '../moves/landing/message.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { converge } from './converge.js';
import { schedule } from './schedule.js';

export async function runSteps(
  run: Run,
  { plan: text, spec = '', only }: { plan: string; spec?: string; only?: string[] },
): Promise<Outcome> {
  const { state } = run;
  const plan = parsePlan(text);
  const steps = chosen(inDependencyOrder(plan.steps), only);
  run.record({ type: 'planned', steps: steps.map(({ id, title, dependencies }) => ({ id, title, dependencies })) });

  const items = [...requirementsOf(spec), ...criteriaOf(spec)];
  const approved = new Map<string, Track>();
  const failed: string[] = [];
  const touching = new Map<string, string[]>();
  const jobs = steps.map((step) => {
    // Steps with a file in common take turns, each on top of the last, though neither depends on the other.
    const neighbours = [...new Set(step.files.flatMap((file) => touching.get(file) ?? []))];
    for (const file of step.files) touching.set(file, [...(touching.get(file) ?? []), step.id]);
    const work = async () => {
      if (!step.dependencies.every((id) => approved.has(id))) {
        run.record({ type: 'step-skipped', step: step.id });
        return;
      }
      const earlier = trackOf(state, step.id)?.builtOn;
      const builtOn = [...new Set([...step.dependencies, ...neighbours.filter((id) => earlier?.includes(id) ?? true)])];
      const track = await runStep(
        run,
        step,
        builtOn.flatMap((id) => approved.get(id) ?? []),
        { items, preamble: plan.preamble },
      );
      if (isApproved(track.outcome)) approved.set(step.id, track);
      else failed.push(`${step.id}: ${track.outcome ? track.outcome.message : ''}`);
    };
    return { id: step.id, after: [...step.dependencies, ...neighbours], work };
  });
  await schedule(run, jobs);
  if (failed.length > 0)
    return outcome(
      'REJECT',
      'STEP_REJECTED',
      listed(
        failed.map((why) => oneLine(why, 300)),
        3,
      ),
    );

  const whole = only ? steps.map((step) => step.text).join('\n\n') : `${spec}\n\n${text}`.trim();
  const task = `Each step below has been built and reviewed alone. This is the joined result; what matters most now is whether the steps fit together and, between them, do all that was asked.\n\n${whole}`;
  const title =
    (!only && (titleOf(spec) || titleOf(/^# .*/m.exec(plan.preamble)?.[0] ?? ''))) ||
    (steps.length === 1 ? steps[0]?.title : undefined);
  const opening = {
    id: MAIN,
    kind: 'code' as const,
    title: title ?? state.settings.feature,
    task,
    base: state.origin.base,
    builtOn: steps.map(({ id }) => id),
  };
  return converge(
    run,
    await openTrack(
      run,
      opening,
      await join(
        run,
        steps.flatMap(({ id }) => approved.get(id) ?? []),
      ),
    ),
  );
}

function chosen(ordered: readonly PlanStep[], only: readonly string[] | undefined): readonly PlanStep[] {
  if (!only) return ordered;
  const wanted = new Set(only);
  for (const { id, dependencies } of ordered.toReversed())
    if (wanted.has(id)) for (const it of dependencies) wanted.add(it);
  return ordered.filter(({ id }) => wanted.has(id));
}

interface Context {
  /** The spec's requirements and criteria. */
  items: readonly { id: string; text: string }[];
  preamble: string;
}

/** The step's track; or, if the steps below it collide and cannot be reconciled, the track that tried. */
async function runStep(
  run: Run,
  step: PlanStep,
  below: readonly Track[],
  { items, preamble }: Context,
): Promise<Track> {
  const builtOn = below.map(({ id }) => id);
  const joined = await join(run, below);
  let base = joined.version;
  if (joined.conflicts.length > 0) {
    const task = `These steps were built side by side, and must now work together.\n\n${below.map((it) => it.task).join('\n\n')}`;
    const opening = {
      id: `${step.id}+merge`,
      kind: 'code' as const,
      title: `Join ${listed(builtOn)}`,
      task,
      base: run.state.origin.base,
      builtOn,
    };
    const merge = await openTrack(run, opening, joined);
    if (!isApproved(await converge(run, merge))) return merge;
    base = headOf(merge);
  }

  const named = new Set(step.text.toUpperCase().match(/\b[A-Z]+-?\d+(\.\d+)*/g));
  const covered = items.filter(({ id }) => named.has(id.toUpperCase())).map(({ id, text }) => `- ${id}: ${text}`);
  const task = [
    'This is one step of a plan. Other steps do the rest, so judge and build only what this one describes.',
    step.text.trim(),
    ...(covered.length > 0 ? [`It does its part of these:\n\n${covered.join('\n')}`] : []),
  ].join('\n\n');
  const done = withFoundations(run.state, below)
    .slice(0, 30)
    .map(({ id, title, revisions }) => `- ${id} (${title}): ${oneLine(revisions[0]?.summary ?? '', 400)}`);
  const background = [preamble.trim(), done.length > 0 && `Earlier steps, whose work is in place:\n${done.join('\n')}`]
    .filter(Boolean)
    .join('\n\n');
  const track = await openTrack(run, { id: step.id, kind: 'code', title: step.title, task, background, base, builtOn });
  await converge(run, track);
  return track;
}
