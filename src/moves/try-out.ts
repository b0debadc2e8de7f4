import { openTryOut } from '../git/try-out.js';
import { Refusal } from '../model/errors.js';
import { branchOf } from '../model/state.js';
import type { Run } from './run.js';

/** Makes the worktree in which the user tries the change, or finds it again. */
export async function prepareTryOut(run: Run): Promise<void> {
  const { id } = run.state;
  const folder = await openTryOut(run.repository, branchOf(id));
  if (!folder) throw new Refusal(`${id} has no loop branch now.`);
}
