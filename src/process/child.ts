import { randomUUID } from 'node:crypto';
import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { inheritedEnvironment } from './environment.js';
import { platform } from './platform.js';
import { MARK_VARIABLE, signalGroup, watchForLeftovers } from './tree.js';

const GRACE_MS = 2000;

/** Notes children where they can be found after a crash. */
export interface ChildRegistry {
  mark: string;
  add(pid: number): void;
}

export interface ChildOptions {
  /** A program with its arguments, or a line for the shell. */
  command: readonly string[] | { shell: string };
  cwd: string;
  /** On top of the inherited environment; undefined removes a variable. */
  env?: Record<string, string | undefined>;
  /** Written to stdin, which is then closed. Without it, stdin stays open for the caller. */
  input?: string;
  /** Ends the child's whole tree. */
  signal?: AbortSignal;
  childRegistry?: ChildRegistry;
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
}

export interface Exit {
  /** Absent if the child never started, or a signal ended it. */
  code?: number;
  /** Why it did not succeed, such as "exited with code 2". */
  failure?: string;
}

export interface Child {
  stdin: Writable;
  stdout: Readable;
  /** Settles, and never rejects, once the child has exited and all that it left running is ended. */
  exit: Promise<Exit>;
  end: () => void;
}

/** Starts a child whose output is passed on and never kept. Read `stdout` in the same tick, or miss its start. */
export function startChild({ command, cwd, env, input, signal, childRegistry, onOutput }: ChildOptions): Child {
  signal?.throwIfAborted();
  const [program = '', ...args] = 'shell' in command ? [command.shell] : command;
  const mark = childRegistry?.mark ?? randomUUID();
  const endLeftovers = watchForLeftovers(mark);
  const child = execa(program, args, {
    cwd,
    env: { ...inheritedEnvironment(), ...env, PWD: cwd, [MARK_VARIABLE]: mark },
    extendEnv: false,
    shell: 'shell' in command && platform.shellFor(command.shell),
    detached: platform.hasProcessGroups,
    buffer: false,
    reject: false,
  });
  const { pid, stdin, stdout, stderr } = child;
  if (pid !== undefined) childRegistry?.add(pid);
  stdout.on('data', (chunk: Buffer) => onOutput?.(chunk, 'stdout'));
  stderr.on('data', (chunk: Buffer) => onOutput?.(chunk, 'stderr'));
  stdin.on('error', () => undefined); // a child need not read its input
  if (input !== undefined) stdin.end(input);

  let force: NodeJS.Timeout | undefined;
  let exited = false;
  const end = () => {
    if (pid === undefined || exited || force) return;
    signalGroup(pid, 'SIGTERM');
    force = setTimeout(signalGroup, GRACE_MS, pid, 'SIGKILL');
  };
  signal?.addEventListener('abort', end);

  async function waitForExit(): Promise<Exit> {
    if (pid === undefined)
      return { failure: `could not be started (${(await child).originalMessage ?? 'no reason given'})` };
    // Not the end of its output: something that it left running may hold the pipes open.
    const [code, killedBy] = await new Promise<[number | null, string | null]>((resolve) => {
      child.once('exit', (...result) => resolve(result));
    });
    exited = true;
    clearTimeout(force);
    endLeftovers(pid);
    const drained = Promise.allSettled([finished(stdout), finished(stderr)]);
    await Promise.race([drained, sleep(GRACE_MS, undefined, { ref: false })]);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    if (code === null) return { failure: `was ended by ${killedBy ?? 'a signal'}` };
    return code === 0 ? { code } : { code, failure: `exited with code ${code}` };
  }

  return { stdin, stdout, end, exit: waitForExit().finally(() => signal?.removeEventListener('abort', end)) };
}
