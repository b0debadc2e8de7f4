import { openTryOut } from '../git/try-out.js';
import { messageOf, Refusal } from '../model/errors.js';
import { branchOf } from '../model/state.js';
import type { Run } from './run.js';
import { setUp } from './set-up.js';

/** Makes the worktree in which the user tries the change, or finds it again. */
export async function prepareTryOut(run: Run): Promise<void> {
  const { id } = run.state;
  const opened = await openTryOut(run.pool, branchOf(id), async (worktree, version) => {
    try {
      await setUp(run, worktree, version, { dependencies: true });
    } catch (error) {
      // The user may want the try-out to find out why.
      run.notice(`The try-out has no dependencies. ${messageOf(error)}`);
      await setUp(run, worktree, version, { dependencies: false });
    }
  });
  if (!opened) throw new Refusal(`${id} has no loop branch now.`);
}
