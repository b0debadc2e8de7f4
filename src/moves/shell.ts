import { stripVTControlCharacters } from 'node:util';
import type { Worktree } from '../git/worktree.js';
import { LIMITS } from '../model/limits.js';
import { startChild, type ChildOptions } from '../process/child.js';
import { Tail } from '../process/tail.js';
import { projectEnvironment } from '../project/dependencies.js';
import type { Run } from './run.js';

/** Runs the project's own code (a gate, set-up, a hook) within the run's time-out, and keeps the end of its output. */
export async function runInWorktree(run: Run, worktree: Worktree, command: ChildOptions['command'], env = {}) {
  const { settings, origin } = run.state;
  const tail = new Tail(LIMITS.gateOutputBytes);
  const limit = { reached: false };
  const exit = await worktree.slot.registeringChildren(async (childRegistry) => {
    const child = startChild({
      command,
      childRegistry,
      cwd: worktree.path,
      input: '',
      signal: run.signal,
      env: { ...projectEnvironment(worktree.path, origin.checkout), ...env },
      onOutput: (chunk) => tail.add(chunk),
    });
    const timer = setTimeout(() => {
      limit.reached = true;
      child.end();
    }, settings.timeout * 1000);
    return child.exit.finally(() => clearTimeout(timer));
  });
  run.signal.throwIfAborted();
  const cut = tail.overflowed ? `[The first ${tail.total - tail.limit} bytes are left out.]\n` : '';
  return {
    failure: limit.reached ? `timed out after ${settings.timeout} s` : exit.failure,
    output: cut + stripVTControlCharacters(tail.text()).trimEnd(),
  };
}
