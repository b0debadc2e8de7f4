import { Blocked } from '../../git/checkout.js';
import { commitHooksOf, commitSigned, stageForHooks } from '../../git/signed-commit.js';
import type { CodeVersion } from '../../model/job.js';
import { MAIN } from '../../model/state.js';
import { withGateWorktree } from '../gate.js';
import type { Run } from '../run.js';
import { runInWorktree } from '../shell.js';

/** A commit for the user's branch. Their hooks run in a worktree of ours, and may change the tree. */
export async function commitAsUser(run: Run, tree: string, parent: CodeVersion, message: string): Promise<CodeVersion> {
  const { repository } = run;
  const hooks = await commitHooksOf(repository);
  if (!hooks) return commitSigned(repository, tree, parent, message);

  const draft = await repository.commit(tree, [parent.commit], message);
  return withGateWorktree(run, MAIN, draft, async (worktree) => {
    const command = await stageForHooks(worktree, parent, message, hooks);
    const { failure, output } = await runInWorktree(run, worktree, command, await repository.identity());
    const made = failure ? undefined : await repository.resolve(await worktree.git.text(['rev-parse', 'HEAD']));
    if (!made)
      throw new Blocked('HOOK_FAILED', `The commit was refused: git commit ${failure ?? 'made no commit'}.\n${output}`);
    if (made.tree === parent.tree)
      throw new Blocked('HOOK_FAILED', `A hook took the whole change out of the commit.\n${output}`);
    return made;
  });
}
