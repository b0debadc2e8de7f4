import { stripVTControlCharacters } from 'node:util';
import type { Worktree } from '../git/worktree.js';
import { LIMITS } from '../model/limits.js';
import { AwakeTimer } from '../process/awake.js';
import { startChild, type ChildOptions, type Exit } from '../process/child.js';
import { refusedWriteIn, type RefusedWrite } from '../process/sandbox/refused-write.js';
import { Tail } from '../process/tail.js';
import { projectEnvironment } from '../project/dependencies.js';
import type { Run } from './run.js';
import { confine, type Confinement } from './sandbox.js';

/** `signal` ends just this command. */
export interface Launch extends Pick<ChildOptions, 'env' | 'signal' | 'onOutput'> {
  /** A formatter and a proof count as gates. A hook is the user's own, and is not confined. */
  as?: 'gate' | 'set-up' | 'hook';
}

export interface Ran extends Exit {
  timedOut: boolean;
  /** Its end, without colours. */
  output: string;
  /** It failed, and says that the sandbox refused a write. */
  refusedWrite?: RefusedWrite;
}

/** Runs the project's own code within the run's time-out. */
export async function runInWorktree(
  run: Run,
  worktree: Worktree,
  command: ChildOptions['command'],
  { as = 'gate', ...launch }: Launch = {},
): Promise<Ran> {
  const { settings, origin } = run.state;
  const confinement =
    as === 'hook'
      ? { env: projectEnvironment(worktree.path, origin.checkout, settings.projectFolders) }
      : await confine(run, worktree, { kind: as });
  const ran = await runConfined(worktree, command, confinement, {
    ...launch,
    stop: run.signal,
    seconds: settings.timeout,
  });
  run.signal.throwIfAborted();
  return ran;
}

/** The same with no run, for trying a project's gates. */
export async function runConfined(
  worktree: Worktree,
  command: ChildOptions['command'],
  { sandbox, env }: Confinement,
  { stop, seconds, signal, ...launch }: Omit<Launch, 'as'> & { stop?: AbortSignal; seconds: number },
): Promise<Ran> {
  const tail = new Tail(LIMITS.gateOutputBytes);
  const limit = { reached: false };
  const { code, failure } = await worktree.lend(async (childRegistry) => {
    const child = startChild({
      command,
      childRegistry,
      sandbox,
      cwd: worktree.path,
      input: '',
      signal: stop,
      env: { ...env, ...launch.env },
      onOutput(chunk, stream) {
        tail.add(chunk);
        launch.onOutput?.(chunk, stream);
      },
    });
    const timer = new AwakeTimer(seconds * 1000, () => {
      limit.reached = true;
      child.end();
    });
    if (signal?.aborted) child.end();
    signal?.addEventListener('abort', child.end);
    return child.exit.finally(() => {
      timer.cancel();
      signal?.removeEventListener('abort', child.end);
    });
  });
  const cut = tail.overflowed ? `[The first ${tail.total - tail.limit} bytes are left out.]\n` : '';
  const output = cut + stripVTControlCharacters(tail.text()).trimEnd();
  if (limit.reached) return { failure: `timed out after ${seconds} s`, timedOut: true, output };
  const refusedWrite = failure && sandbox ? refusedWriteIn(output, sandbox) : undefined;
  return { code, failure, timedOut: false, output, refusedWrite };
}
