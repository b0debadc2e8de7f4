import { commitSigned } from '../../git/signed-commit.js';
import type { CodeVersion } from '../../model/job.js';
import type { Run } from '../run.js';
import { passHooks } from './hooks.js';

/** A commit for one of the user's branches, with their hooks and their signature. A hook may change the tree. */
export async function commitAsUser(
  run: Run,
  tree: string,
  parent: CodeVersion,
  message: string,
  branch = run.state.origin.branch ?? '',
): Promise<CodeVersion> {
  const draft = await passHooks(run, { tree, parent, message, branch });
  return commitSigned(run.repository, draft, { signal: run.signal, timeoutMs: run.state.settings.timeout * 1000 });
}
