// An Accept is about what the user saw. Here it is checked against the run as it is now, and noted for the landing.
import { ForgeError } from '../forge/errors.js';
import { Blocked } from '../git/checkout.js';
import { isOnPullRequest, targetOf } from '../model/pull-request.js';
import { openSite } from '../moves/forge/site.js';
import { baseBranchOf } from '../moves/landing/pull-request-target.js';
import { subsetOf } from '../git/subset.js';
import { unapproved } from '../model/approval.js';
import { Refusal } from '../model/errors.js';
import type { Acceptance } from '../model/landing.js';
import { headOf, trackOf, type RunState, type Track } from '../model/state.js';
import { listed } from '../model/words.js';
import { usersEditsOn } from '../moves/branch.js';
import { stepsToLand } from '../moves/landing/change.js';
import type { Run } from '../moves/run.js';

export async function recordAcceptance(run: Run, acceptance: Acceptance): Promise<void> {
  const { state } = run;
  const { steps, only, override, waives } = acceptance;
  refuseIfMovedOn(state, acceptance);
  const tracks = steps ? stepsToLand(state, steps) : [trackOf(state) ?? []].flat();
  for (const track of tracks) await refuseIfEdited(run, track);

  const unwaived = unapproved(state, tracks).filter((it) => !override || waives?.includes(it) === false);
  if (unwaived.length > 0) throw new Refusal(`${state.id} is not approved. ${unwaived.join(' ')}`, 'override');

  const [main] = tracks;
  if (only && main && !steps) {
    const chosen = await subsetOf(run.repository, state.landingBase, headOf(main).tree, only);
    if (chosen === state.landingBase) throw new Refusal('Nothing was chosen to land.');
  }
  if (acceptance.message?.trim() === '') throw new Refusal('The commit message is empty.');
  const target = targetOf(state, acceptance);
  if (target === 'edits' && acceptance.message !== undefined)
    throw new Refusal(`${state.id} lands as uncommitted edits, so it takes no commit message.`);
  if (target === 'pull-request') await checkForge(run, acceptance);
  run.record({ type: 'accepted', acceptance });
}

/** A forge that the user names now is the run's from now on. One that is only down is left for the landing to report. */
async function checkForge(run: Run, { forge }: Acceptance): Promise<void> {
  const { repository, state } = run;
  const { frontEnd, job, origin } = state;
  const named = forge && { forge };
  const configuration = {
    flags: { ...state.flags, ...named },
    settings: { ...state.settings, ...named },
    frontEnd,
    job,
  };
  try {
    const site = await openSite(repository, origin.branch, configuration, run.signal);
    if (!isOnPullRequest(state) && !state.pullRequest) await baseBranchOf(repository, origin.branch, site);
  } catch (error) {
    if (!(error instanceof ForgeError || error instanceof Blocked)) throw error;
    if (error instanceof Blocked || !error.isPassing) throw new Refusal(error.message);
  }
  if (forge) run.record({ type: 'configured', ...configuration });
}

export function refuseIfMovedOn(state: RunState, { head, from }: Pick<Acceptance, 'head' | 'from'>): void {
  const main = trackOf(state);
  const hasNewCommit = head !== undefined && main !== undefined && head !== headOf(main).commit;
  const hasNewBase = from !== undefined && from !== state.landingBase;
  if (hasNewCommit || hasNewBase) throw new Refusal(`${state.id} has changed since you looked at it. Look again.`);
}

async function refuseIfEdited(run: Run, track: Track): Promise<void> {
  const edited = await usersEditsOn(run, track);
  if (edited.length === 0) return;
  throw new Refusal(
    `You have edited ${listed(edited)} on ${track.branch}, and nobody has checked that. Resume the run to have your edits reviewed and gated.`,
    'resume',
  );
}
