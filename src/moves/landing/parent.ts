// The place where a run lands, as it is now.
import { join } from 'node:path';
import { readBranch, type Branch } from '../../git/branches.js';
import { Blocked, operationIn, refuseIfBusy } from '../../git/checkout.js';
import { findRepository } from '../../git/repository.js';
import { snapshotTree } from '../../git/snapshot.js';
import { mergeTrees } from '../../git/trees.js';
import type { LandingRecord } from '../../model/events.js';
import { branchOf } from '../../model/state.js';
import { listed } from '../../model/words.js';
import { leftoverOf } from '../../project/leftovers.js';
import { withLock } from '../../store/lock.js';
import { storeFolder } from '../../store/paths.js';
import type { Run } from '../run.js';

/** Runs queue to change the user's branches and files. */
export const inLandingQueue = <Result>(run: Run, work: () => Promise<Result>): Promise<Result> =>
  withLock(join(storeFolder(run.repository.commonDir), 'locks', 'landing'), work, run.signal);

export async function parentBranch({ state, repository }: Run): Promise<Branch> {
  const { branch: name } = state.origin;
  const branch = name === undefined ? undefined : await readBranch(repository, name);
  if (!branch) {
    const why = name === undefined ? 'The run did not start from a branch' : `The branch ${name} no longer exists`;
    throw new Blocked(
      'NO_BRANCH',
      `${why}, so there is none to land on. Take the change with: git merge --squash ${branchOf(state.id)}`,
    );
  }
  refuseIfBusy(repository, branch);
  return branch;
}

/** The tree of the user's files, for a run that lands as uncommitted edits. */
export async function presentFiles(run: Run, landing?: LandingRecord): Promise<string> {
  const { repository } = run;
  const { origin } = run.state;
  const operation = operationIn(origin.checkout);
  if (operation)
    throw new Blocked('BUSY', `A ${operation} is in progress in ${origin.checkout}. Finish or abort it first.`);
  if ((await findRepository(origin.checkout))?.branch !== origin.branch) {
    throw new Blocked(
      'NO_BRANCH',
      `The edits belong to your work on ${origin.branch ?? 'a detached HEAD'} in ${origin.checkout}. Switch back to it first.`,
    );
  }
  // The user's own ignore rules may hide a file that a landing has added.
  const added = landing ? (await run.differences(landing.before, landing.after)).filter((it) => it.added) : [];
  return (
    await snapshotTree(
      repository,
      leftoverOf,
      added.map(({ path }) => path),
    )
  ).tree;
}

/** `onto` with the change from one tree to another. */
export async function carryOver(
  run: Run,
  onto: string,
  { from, to }: { from: string; to: string },
  advice: string,
): Promise<string> {
  const { tree, conflicts } = await mergeTrees(run.repository, from, onto, to);
  if (conflicts.length === 0) return tree;
  const { snapshot, branch = '' } = run.state.origin;
  throw new Blocked(
    'CONFLICT',
    `It conflicts with ${snapshot ? 'your newer edits' : `newer commits on ${branch}`} in ${listed(conflicts, 50)}. ${advice}`,
  );
}
