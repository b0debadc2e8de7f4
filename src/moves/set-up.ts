import type { Worktree } from '../git/worktree.js';
import { messageOf } from '../model/errors.js';
import type { CodeVersion } from '../model/job.js';
import { Halt } from '../model/outcome.js';
import { provideWorktree } from './provide.js';
import type { Run } from './run.js';
import { refusedWriteMessage } from './sandbox.js';
import { runInWorktree } from './shell.js';
import { mayRunProjectCode } from './trust.js';

/** Makes a worktree hold a commit and, if code is to run there, its dependencies. */
export async function setUp(
  run: Run,
  worktree: Worktree,
  version: CodeVersion,
  { dependencies }: { dependencies: boolean },
): Promise<void> {
  const runLine = async (line: string) => {
    const { failure, output, refusedWrite } = await runInWorktree(run, worktree, { shell: line }, { as: 'set-up' });
    return { failure, output: refusedWrite ? `${output}\n${refusedWriteMessage('Set-up', refusedWrite)}` : output };
  };
  try {
    if (!dependencies || !mayRunProjectCode(run)) await worktree.reset(version, run.signal);
    else await provideWorktree(worktree, version, run.state.settings, runLine, run.signal);
  } catch (error) {
    run.signal.throwIfAborted();
    throw new Halt('ERROR', 'SETUP_FAILED', `A worktree could not be set up. ${messageOf(error)}`);
  }
}
