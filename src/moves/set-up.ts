import type { Worktree } from '../git/worktree.js';
import { messageOf } from '../model/errors.js';
import { gateBaseOf } from '../model/gates.js';
import type { CodeVersion } from '../model/job.js';
import { Halt } from '../model/outcome.js';
import { provideWorktree } from './provide.js';
import type { Run } from './run.js';
import { haltAtRefusedWrite } from './sandbox.js';
import { runInWorktree, type Ran } from './shell.js';
import { mayRunProjectCode } from './trust.js';

/**
 * Makes a worktree hold a commit and, if code is to run there, its dependencies. If the commit has broken the install,
 * the worktree gets the base's dependencies, so that an agent can mend it, and the installer's words are returned.
 * `confined` says that only programs in our sandbox will use them.
 */
export async function setUp(
  run: Run,
  worktree: Worktree,
  version: CodeVersion,
  { dependencies, confined = false }: { dependencies: boolean; confined?: boolean },
): Promise<string | undefined> {
  const last: Pick<Ran, 'refusedWrite'> = {};
  const runLine = async (line: string) => {
    const ran = await runInWorktree(run, worktree, { shell: line }, { as: 'set-up' });
    last.refusedWrite = ran.refusedWrite;
    return ran;
  };
  const provide = async (it: CodeVersion) => {
    const isConfined = confined && (await run.sandbox()).works;
    await provideWorktree(worktree, it, run.state.settings, { runLine, signal: run.signal, isConfined });
  };

  async function fallBackToBase(error: unknown): Promise<string> {
    const base = gateBaseOf(run.state);
    if (version.tree === base.tree || run.signal.aborted) throw error;
    await provide(base);
    await worktree.reset(version, run.signal);
    return `Set-up fails on this change, but not on the base commit.\n${messageOf(error)}`;
  }

  try {
    if (dependencies && mayRunProjectCode(run)) return await provide(version).then(() => undefined, fallBackToBase);
    await worktree.reset(version, run.signal);
    return undefined;
  } catch (error) {
    run.signal.throwIfAborted();
    if (last.refusedWrite) throw haltAtRefusedWrite('Set-up', last.refusedWrite);
    throw new Halt('ERROR', 'SETUP_FAILED', `A worktree could not be set up. ${messageOf(error)}`);
  }
}
