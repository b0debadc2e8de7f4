// The user's decisions on a run that is at rest.
import { Blocked } from '../git/checkout.js';
import { subsetOf } from '../git/subset.js';
import { approvalOf } from '../model/approval.js';
import type { Acceptance } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { isReportOnly } from '../model/gates.js';
import { isApproved, outcome, sentenceOf } from '../model/outcome.js';
import { landingBaseOf, headOf, trackOf, type Track } from '../model/state.js';
import { hasChange } from '../model/summary.js';
import { markRejected, syncBranch } from '../moves/branch.js';
import { stepsToLand } from '../moves/landing/change.js';
import { undo } from '../moves/landing/undo.js';
import { update } from '../moves/landing/update.js';
import type { Run } from '../moves/run.js';

function changeOf({ state }: Run): Track {
  const main = trackOf(state);
  if (main && hasChange(state)) return main;
  throw new Refusal(
    `${state.id} has no change to land.${state.steps.length > 0 ? ' "accept --steps" lands its approved steps.' : ''}`,
  );
}

export async function accept(run: Run, { only, steps, override, head, unsaved }: Acceptance): Promise<void> {
  const { state } = run;
  if (steps) stepsToLand(state, steps);
  else {
    const main = changeOf(run);
    if (head !== undefined && head !== headOf(main).commit)
      throw new Refusal(`${state.id} has changed since you looked at it. Look again.`);
    const approval = approvalOf(state, main);
    // An approval stands if the run was only stopped, or turned down, after it.
    const stands =
      approval.approved &&
      (isApproved(state.outcome) || state.outcome?.verdict !== 'REJECT' || state.declined !== undefined);
    if (!stands && !override) {
      const why = approval.approved ? state.outcome && sentenceOf(state.outcome) : approval.missing.join(' ');
      throw new Refusal(`${state.id} is not approved. ${why ?? ''} To land it on your own authority, add --override.`);
    }
    const from = landingBaseOf(state, main).tree;
    if (only && (await subsetOf(run.repository, from, headOf(main).tree, only)) === from)
      throw new Refusal('Nothing was chosen to land.');
  }
  run.record({ type: 'accepted', acceptance: { only, steps, override, unsaved } });
}

export async function reject(run: Run, reason = ''): Promise<void> {
  const ended = outcome('REJECT', 'DECLINED', `You rejected the run${reason ? `: ${reason}` : '.'}`);
  if (!isReportOnly(run.state)) await markRejected(run, sentenceOf(ended));
  run.record({ type: 'ended', outcome: ended }, { type: 'declined', reason });
}

export async function takeBack(run: Run, unsaved?: string[]): Promise<void> {
  const landing = run.state.landings.at(-1);
  if (!landing) throw new Refusal(`${run.state.id} has not landed, so there is nothing to undo.`);
  await undo(run, landing, unsaved).catch((error: unknown) => {
    throw error instanceof Blocked ? new Error(`The landing could not be undone. ${error.message}`) : error;
  });
}

export async function updateFromParent(run: Run): Promise<void> {
  const main = changeOf(run);
  await syncBranch(run, main, { withUncommitted: true });
  await update(run, main);
}
