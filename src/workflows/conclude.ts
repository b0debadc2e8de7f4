// From a verdict to its consequence: a landing, a branch that waits, or a marked one.
import { setRef } from '../git/branches.js';
import { Blocked } from '../git/checkout.js';
import { messageOf } from '../model/errors.js';
import type { LandingRecord } from '../model/events.js';
import { isReportOnly } from '../model/gates.js';
import { isApproved, type Outcome } from '../model/outcome.js';
import { reduce } from '../model/reducer.js';
import { findingsOf, headOf, trackOf } from '../model/state.js';
import { hasChange } from '../model/summary.js';
import { isAboutSecret } from '../project/tampering.js';
import { renderMarkdown } from '../reports/markdown.js';
import { masked } from '../reports/masked.js';
import { markRejected } from '../moves/branch.js';
import { finishedLanding, land } from '../moves/landing/land.js';
import { push, removeBranches, tag } from '../moves/landing/tidy.js';
import type { Run } from '../moves/run.js';

export async function conclude(run: Run, outcome: Outcome): Promise<void> {
  const { state } = run;
  const { acceptance, settings } = state;
  try {
    const finished = await finishedLanding(run);
    if (finished) await recordLanding(run, outcome, finished);
    else if (acceptance && (isApproved(outcome) || acceptance.override || acceptance.steps))
      await recordLanding(run, outcome, await land(run, acceptance));
    else if (outcome.verdict === 'REJECT') await markIfWorthIt(run, outcome);
    else if (!isApproved(outcome)) return;
    else if (!hasChange(state)) await removeBranches(run);
    else if (settings.noMerge || state.undone || state.landings.length > 0) return;
    else if (state.droppedGates.length > 0)
      throw new Blocked(
        'GATE_DROPPED',
        `A gate was dropped (${state.droppedGates.join('; ')}), so the change waits for you to accept it.`,
      );
    else await recordLanding(run, outcome, await land(run, {}));
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    run.record({ type: 'landing-failed', obstacle: { code: error.code, message: error.message } });
  }
}

async function markIfWorthIt(run: Run, { reason }: Outcome): Promise<void> {
  // Running out of quota is no verdict on the work.
  if (isReportOnly(run.state) || reason.startsWith('NO_PROVIDER')) return;
  await markRejected(run, masked(reason)).catch((error: unknown) =>
    run.notice(`The branch could not be marked as rejected. ${messageOf(error)}`),
  );
}

async function recordLanding(run: Run, outcome: Outcome, landing: LandingRecord): Promise<void> {
  const main = trackOf(run.state);
  let name: string | undefined;
  if (main && !landing.partial) {
    const report = structuredClone(run.state);
    for (const event of [{ type: 'landed', landing } as const, { type: 'ended', outcome } as const])
      reduce(report, { ...event, at: Date.now() });
    try {
      // A tag gets pushed, so it must not keep a snapshot of the user's uncommitted files, or a secret that was taken out.
      const isPrivate = landing.uncommitted || findingsOf(run.state).some(isAboutSecret);
      if (isPrivate) await setRef(run.repository, run.keptRef('landed'), headOf(main).commit);
      if (!landing.uncommitted)
        name = await tag(
          run,
          isPrivate ? landing.after : headOf(main).commit,
          landing.override,
          renderMarkdown(masked(report)),
        );
      await removeBranches(run);
    } catch (error) {
      run.notice(`The change landed, but its loop branch could not be tagged and removed. ${messageOf(error)}`);
    }
  }
  const pushing = run.state.settings.push && !landing.uncommitted ? push(run) : undefined;
  await pushing?.catch(() => undefined);
  // In one write, so that no crash leaves a run that has landed looking unfinished.
  run.record({ type: 'landed', landing, tag: name }, { type: 'ended', outcome });
  await pushing;
}
