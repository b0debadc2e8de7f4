// What is taken from an agent's worktree after its call.
import { setRef } from '../../git/branches.js';
import { capture, editsIn } from '../../git/capture.js';
import { commitWith } from '../../git/left-out.js';
import type { Worktree } from '../../git/worktree.js';
import type { CodeVersion } from '../../model/job.js';
import { REPLIES } from '../../model/replies.js';
import { listed, short } from '../../model/words.js';
import { possibleSource } from '../../project/leftovers.js';
import { undoBranchMove } from '../branch.js';
import type { Run } from '../run.js';
import type { CallSpec } from './spec.js';
import { unmask, type View } from './view.js';

/** Commits what an editing agent has made of `view`. */
export async function takeEdits(run: Run, { at, edit }: CallSpec, worktree: Worktree, view: View) {
  const { repository } = run;
  const captured = await capture(worktree, edit?.wanted);
  let tree = await unmask(run, at, view, captured.tree);
  tree = (await edit?.shape?.(tree)) ?? tree;
  const parent = edit?.parent ?? at;
  const version = tree === parent.tree ? parent : await repository.commit(tree, [parent.commit], edit?.message ?? '');
  const { leftOut, ignored } = captured;
  const kept = await commitWith(worktree, version, possibleSource(worktree.path, leftOut, ignored));
  if (kept) {
    const ref = run.keptRef(`left-out-${short(kept.tree)}`);
    await setRef(repository, ref, kept.commit);
    run.notice(`Some files that were left out of the commit may be source. They are kept at ${ref}.`);
  }
  return { version, leftOut };
}

/** Why a reviewer's reply cannot count, if it changed what it was to judge. */
export async function tamperingBy(run: Run, spec: CallSpec, worktree: Worktree, view: CodeVersion, reply: unknown) {
  const { branch } = spec.track;
  const [edited, movedBranch] = await Promise.all([
    editsIn(worktree, view),
    branch !== undefined && undoBranchMove(run, branch),
  ]);
  if (movedBranch || (branch !== undefined && worktree.throwaway.hasMoved(branch)))
    return 'You moved the branch under review. A reviewer changes nothing.';
  if (spec.role === 'evaluator') {
    const passed = REPLIES.evaluation.safeParse(reply).data?.passed;
    if (!passed || edited.length === 0 || (await isSideEffect(run, spec, edited))) return undefined;
  }
  if (edited.length > 0) return `You changed ${listed(edited)}; that was dropped. Judge the files as they are.`;
  return worktree.throwaway.isAt(view.commit)
    ? undefined
    : 'You made or checked out another commit; that was dropped. A reviewer changes nothing.';
}

/** Running a program can change tracked files. That is believed once the evaluator was told, and never of the work itself. */
async function isSideEffect(run: Run, { track, at, warned }: CallSpec, edited: readonly string[]): Promise<boolean> {
  if (!warned || (await run.diff(track.base, at)).some(({ path }) => edited.includes(path))) return false;
  run.notice(`While the evaluator worked, ${listed(edited)} changed in its worktree. That was dropped.`);
  return true;
}
