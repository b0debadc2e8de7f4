// From a verdict to its consequence: a landing, a branch that waits, or a marked one.
import { noteForge } from '../moves/forge/offer.js';
import { tellForge } from '../moves/forge/tell.js';
import { Blocked } from '../git/checkout.js';
import { messageOf } from '../model/errors.js';
import { isReportOnly } from '../model/gates.js';
import { isFollowUp, landsByItself, reasonsToWait } from '../model/holds.js';
import type { LandingRecord } from '../model/landing.js';
import { acceptanceOf } from '../model/life.js';
import { isApproved, reasonOf, type Outcome } from '../model/outcome.js';
import { hasChange, hasLanded, owesPush } from '../model/state.js';
import { markRejected } from '../moves/branch.js';
import { sendHookToFixer } from '../moves/landing/hook-round.js';
import { land, recoveredLanding } from '../moves/landing/land.js';
import { push } from '../moves/landing/push.js';
import { removeBranches, tidyUp } from '../moves/landing/tidy.js';
import type { Run } from '../moves/run.js';
import { masked } from '../reports/masked.js';
import { updateIfQueued } from './unattended.js';

/** The change goes back for another round after a commit hook's complaint, or after a queued task's update. */
export async function conclude(run: Run, outcome: Outcome): Promise<'done' | 'another round'> {
  try {
    const landing = (await recoveredLanding(run)) ?? (await landIfDue(run, outcome));
    if (landing) {
      const tag = await tidyUp(run, landing, outcome);
      // In one write, so that no crash leaves a run that has landed looking unfinished.
      // One in a pull request is unfinished until the forge has been told.
      const isFinished = landing.target !== 'pull-request';
      run.record({ type: 'landed', landing, tag }, ...(isFinished ? [{ type: 'ended', outcome } as const] : []));
    } else await leaveBranch(run, outcome);
    if (owesPush(run.state)) await push(run);
    await tellForge(run);
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    if (sendHookToFixer(run, error) || (await updateIfQueued(run, error.code))) return 'another round';
    run.record({ type: 'landing-failed', obstacle: { code: error.code, message: error.message } });
  }
  return 'done';
}

async function landIfDue(run: Run, outcome: Outcome): Promise<LandingRecord | undefined> {
  const { state } = run;
  const acceptance = acceptanceOf(state);
  if (acceptance) return land(run, acceptance);
  const wasToLand = landsByItself(state) || state.acceptanceLapsed !== undefined;
  if (!isApproved(outcome) || !hasChange(state) || !wasToLand) return undefined;
  const reasons = isFollowUp(state) ? [] : reasonsToWait(state);
  if (reasons[0]) throw new Blocked(reasons[0].code, reasons.map(({ message }) => message).join(' '));
  return land(run);
}

/** A rejected run's branch says so, and one with nothing left to land goes. */
async function leaveBranch(run: Run, outcome: Outcome): Promise<void> {
  const { state } = run;
  if (isApproved(outcome)) await (hasChange(state) ? noteForge(run) : removeBranches(run));
  if (outcome.verdict !== 'REJECT' || isReportOnly(state) || hasLanded(state)) return;
  await markRejected(run, masked(reasonOf(outcome), state)).catch((error: unknown) =>
    run.notice(`The branch could not be marked as rejected. ${messageOf(error)}`),
  );
}
