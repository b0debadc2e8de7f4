// The one way by which a run's work reaches the user's branch or files.
import { targetOf } from '../../model/pull-request.js';
import { setRef } from '../../git/branches.js';
import { Blocked } from '../../git/checkout.js';
import { isDiskFull } from '../../git/git.js';
import { messageOf } from '../../model/errors.js';
import type { LandingRecord } from '../../model/landing.js';
import type { Accepted } from '../../model/life.js';
import type { Run } from '../run.js';
import { changeToLand } from './change.js';
import { inLandingQueue, TARGETS } from './targets.js';

/** Lands what the user accepted, or else the whole change. Throws Blocked, with nothing changed, if it cannot. */
export async function land(run: Run, acceptance?: Accepted): Promise<LandingRecord> {
  try {
    const change = await changeToLand(run, acceptance);
    if (change.partial) await keepLandingBase(run, change.upTo);
    return await inLandingQueue(run, () => TARGETS[targetOf(run.state, acceptance)].land(run, change));
  } catch (error) {
    // A full disk says nothing about the change, so the run keeps its verdict.
    if (!isDiskFull(error)) throw error;
    throw new Blocked('BUSY', `The disk is full. Free some space, then accept again.\n${messageOf(error)}`);
  }
}

/** The landing that a crash interrupted, if it went through. */
export async function recoveredLanding(run: Run): Promise<LandingRecord | undefined> {
  const { prepared } = run.state;
  return prepared && (await TARGETS[prepared.target].recover(run, prepared)) ? prepared : undefined;
}

/** A landing base is in no commit of the run's, so git would prune it. */
export async function keepLandingBase(run: Run, tree: string): Promise<void> {
  const { commit } = await run.repository.commit(tree, [], 'What has landed so far');
  await setRef(run.repository, run.keptRef(`landing-base-${tree}`), commit);
}
