// Keeping a track's branch and its journal in step, in both directions.
import pLimit from 'p-limit';
import { isUntouched, readBranch, setRef, type Branch } from '../git/branches.js';
import { Blocked, moveBranch } from '../git/checkout.js';
import { Repository } from '../git/repository.js';
import { uncommittedPaths } from '../git/snapshot.js';
import { mergeCommits } from '../git/trees.js';
import { commitTryOut, isTryOut, rejoinTryOut } from '../git/try-out.js';
import { codeVersionSchema, type CodeVersion } from '../model/job.js';
import { splitRunId } from '../model/names.js';
import { Halt } from '../model/outcome.js';
import { branchOf, headOf, roundOf, trackOf, type Track } from '../model/state.js';
import { oneLine, short } from '../model/words.js';
import { leftoverOf } from '../project/leftovers.js';
import { hashOf } from '../store/hash.js';
import { revise } from './revise.js';
import type { Run } from './run.js';

const inTurn = <Result>(run: Run, name: string, work: () => Promise<Result>) =>
  run.shared.branchQueues.get(name, () => pLimit(1))(work);

/** Takes in what the user has committed on the track's branch, then moves the branch to the track's head. */
export function syncBranch(run: Run, track: Track, { withUncommitted = false } = {}): Promise<void> {
  return inTurn(run, track.branch, async () => {
    const { repository } = run;
    // A branch is nearly always new when the run has no record of it, and git refuses to make one that is not.
    const made =
      !(track.branch in run.state.published) &&
      (await publish(run, track.branch, undefined, headOf(track)).then(
        () => true,
        () => false,
      ));
    if (made) return;
    let branch = await branchNow(run, track);
    if (
      withUncommitted &&
      branch?.folder &&
      isTryOut(branch) &&
      (await commitTryOut(repository, branch.folder, leftoverOf))
    ) {
      branch = await readBranch(repository, track.branch);
    }
    if (branch && hasUsersEdits(run, track, branch)) await takeUsersEdits(run, track, branch);
    const head = headOf(track);
    const marked = track.outcome && branch?.tree === head.tree && branch.commit !== head.commit;
    if (!marked) await publish(run, track.branch, branch, head);
  });
}

/** Puts a branch back after its landing was undone, and the user's try-out back on it. */
export async function restoreBranch(run: Run, track: Track): Promise<void> {
  await syncBranch(run, track);
  await rejoinTryOut(run.repository, track.branch);
}

/** The files that the user has changed on the track's branch or in its try-out, which the run has not taken in. */
export async function usersEditsOn(run: Run, track: Track): Promise<string[]> {
  const { repository } = run;
  const branch = track.branch in run.state.published ? await branchNow(run, track) : undefined;
  if (!branch) return [];
  const committed = hasUsersEdits(run, track, branch) ? await run.changedPaths(headOf(track).tree, branch.tree) : [];
  const uncommitted =
    branch.folder && isTryOut(branch)
      ? await uncommittedPaths(new Repository(branch.folder, repository.commonDir), leftoverOf)
      : [];
  return [...new Set([...committed.map(({ path }) => path), ...uncommitted])];
}

async function branchNow(
  { repository, state }: Run,
  { branch: name, base, revisions }: Track,
): Promise<Branch | undefined> {
  const ours = [base, ...revisions].find(({ commit }) => commit === state.published[name]);
  return ours && isUntouched(repository, name, ours.commit)
    ? { name, commit: ours.commit, tree: ours.tree }
    : readBranch(repository, name);
}

const hasUsersEdits = (run: Run, track: Track, { name, commit, tree }: Branch): boolean =>
  commit !== run.state.published[name] && tree !== headOf(track).tree;

async function takeUsersEdits(run: Run, track: Track, branch: Branch): Promise<void> {
  const head = headOf(track);
  const published = await run.repository.resolve(run.state.published[branch.name] ?? head.commit);
  // If the run has gone on since the user began, both lines of work are kept.
  const merged =
    published?.tree === head.tree ? undefined : await mergeCommits(run.repository, head.commit, branch.commit);
  const version = merged
    ? await run.repository.commit(merged.tree, [head.commit, branch.commit], 'Merge your edits')
    : branch;
  const revision = {
    kind: merged ? 'merge' : 'user',
    round: roundOf(track),
    summary: 'Your edits on the branch.',
  } as const;
  await revise(
    run,
    track,
    [{ ...revision, version, conflicts: merged?.conflicts }],
    [
      { type: 'reopened', track: track.id },
      { type: 'published', branch: branch.name, commit: branch.commit },
    ],
  );
}

async function publish(run: Run, name: string, branch: Branch | undefined, { commit }: CodeVersion): Promise<void> {
  try {
    if (!branch) await setRef(run.repository, `refs/heads/${name}`, commit, '');
    else if (branch.commit !== commit) await moveBranch(run.repository, branch, commit);
  } catch (error) {
    throw error instanceof Blocked
      ? new Halt('ERROR', 'BRANCH_IN_USE', `${name} could not be moved. ${error.message}`)
      : error;
  }
  if (run.state.published[name] !== commit) run.record({ type: 'published', branch: name, commit });
}

/** Puts back a branch that moved during a review, unless the user has it checked out. True if it had moved. */
export function undoBranchMove(run: Run, name: string): Promise<boolean> {
  return inTurn(run, name, async () => {
    const published = run.state.published[name];
    if (!published || isUntouched(run.repository, name, published)) return false;
    const branch = await readBranch(run.repository, name);
    if (branch?.commit === published || branch?.folder) return false;
    if (branch) {
      const ref = run.keptRef(`moved-${short(branch.commit)}`);
      await setRef(run.repository, ref, branch.commit);
      run.notice(`${name} was moved during a review, and was put back. Where it pointed is kept at ${ref}.`);
    }
    await setRef(run.repository, `refs/heads/${name}`, published);
    return true;
  });
}

/** Ends the run's branch in an empty commit that says why it was rejected. */
export async function markRejected(run: Run, reason: string): Promise<void> {
  const { id, origin } = run.state;
  const main = trackOf(run.state);
  const branch = await readBranch(run.repository, branchOf(id));
  // On top of the user's own commits, if there are any.
  const ours = !branch || branch.commit === run.state.published[branch.name];
  const tip = ours ? (main ? headOf(main) : origin.base) : branch;
  const subject = `[REJECTED] ${splitRunId(id)?.feature ?? id} — ${oneLine(reason, 200)}`;
  if (
    !ours &&
    (await run.repository.git.text(['log', '-1', '--format=%s', '--no-show-signature', tip.commit, '--'])) === subject
  )
    return;
  const marker = await run.once(`marker-${hashOf(tip.commit, subject)}`, codeVersionSchema, () =>
    run.repository.commit(tip.tree, [tip.commit], subject),
  );
  if (ours) await publish(run, branchOf(id), branch, marker);
  else await moveBranch(run.repository, branch, marker.commit);
}
