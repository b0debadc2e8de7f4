import type { Worktree } from '../git/worktree.js';
import { messageOf } from '../model/errors.js';
import type { CodeVersion } from '../model/job.js';
import { Halt } from '../model/outcome.js';
import { provideWorktree } from './provide.js';
import type { Run } from './run.js';
import { runInWorktree } from './shell.js';
import { mayRunProjectCode } from './trust.js';

/** Makes a worktree hold a commit and, if code is to run there, its dependencies. */
export async function setUp(
  run: Run,
  worktree: Worktree,
  version: CodeVersion,
  { dependencies }: { dependencies: boolean },
): Promise<void> {
  try {
    if (!dependencies || !mayRunProjectCode(run)) await worktree.reset(version);
    else
      await provideWorktree(worktree, version, run.state.settings, (line) =>
        runInWorktree(run, worktree, { shell: line }),
      );
  } catch (error) {
    run.signal.throwIfAborted();
    throw new Halt('ERROR', 'SETUP_FAILED', `A worktree could not be set up. ${messageOf(error)}`);
  }
}
