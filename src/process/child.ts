import { randomUUID } from 'node:crypto';
import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { inheritedEnvironment } from './environment.js';
import { platform } from './platform.js';
import type { Sandbox } from './sandbox/rules.js';
import { MARK_VARIABLE, signalGroup, watchForLeftovers } from './tree.js';

const GRACE_MS = 2000;

/** A sandbox that cannot start its command says so before anything else is printed. */
const SANDBOX_COMPLAINT = /^(?:bwrap|sandbox-exec): .*/;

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
  sandbox?: Sandbox;
  /** It keeps our terminal, so that it can ask for a passphrase there. */
  asksUser?: boolean;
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

function wordsOf({ command, sandbox }: ChildOptions): { words: readonly string[]; shell: string | boolean } {
  if (sandbox) {
    const confined = 'shell' in command ? ['/bin/sh', '-c', command.shell] : command;
    return { words: [...sandbox.confine(sandbox), ...confined], shell: false };
  }
  if ('shell' in command) return { words: [command.shell], shell: platform.shellFor(command.shell) };
  return { words: command, shell: false };
}

/** Starts a child whose output is passed on and never kept. Read `stdout` in the same tick, or miss its start. */
export function startChild(options: ChildOptions): Child {
  const { cwd, env, input, signal, childRegistry, sandbox, asksUser, onOutput } = options;
  signal?.throwIfAborted();
  const { words, shell } = wordsOf(options);
  const [program = '', ...args] = words;
  const leadsGroup = platform.hasProcessGroups && !asksUser;
  const mark = childRegistry?.mark ?? randomUUID();
  const endLeftovers = watchForLeftovers(mark, childRegistry !== undefined);
  const child = execa(program, args, {
    cwd,
    env: { ...inheritedEnvironment(), ...env, PWD: cwd, [MARK_VARIABLE]: mark },
    extendEnv: false,
    shell,
    detached: leadsGroup,
    buffer: false,
    reject: false,
  });
  const { pid, stdin, stdout, stderr } = child;
  if (pid !== undefined) childRegistry?.add(pid);
  let firstOutput: string | undefined;
  const hear = (stream: 'stdout' | 'stderr') => (chunk: Buffer) => {
    firstOutput ??= chunk.toString('utf8', 0, 500);
    onOutput?.(chunk, stream);
  };
  stdout.on('data', hear('stdout'));
  stderr.on('data', hear('stderr'));
  stdin.on('error', () => undefined); // a child need not read its input
  if (input !== undefined) stdin.end(input);

  let force: NodeJS.Timeout | undefined;
  let exited = false;
  const end = () => {
    if (pid === undefined || exited || force) return;
    const send = (name: NodeJS.Signals) => (asksUser ? child.kill(name) : signalGroup(pid, name));
    send('SIGTERM');
    force = setTimeout(send, GRACE_MS, 'SIGKILL');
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
    const outputEnds = Promise.allSettled([finished(stdout), finished(stderr)]);
    const drained = () => Promise.race([outputEnds, sleep(GRACE_MS, undefined, { ref: false })]);
    // A sandbox ends at once when it is asked to, but what runs inside it may still be saving its work.
    if (force && sandbox && killedBy !== 'SIGKILL') await drained();
    clearTimeout(force);
    endLeftovers(pid);
    await drained();
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    if (code === null) return { failure: `was ended by ${killedBy ?? 'a signal'}` };
    if (code === 0) return { code };
    const complaint = sandbox && SANDBOX_COMPLAINT.exec(firstOutput ?? '')?.[0];
    return complaint
      ? { failure: `could not be started (${complaint})` }
      : { code, failure: `exited with code ${code}` };
  }

  return { stdin, stdout, end, exit: waitForExit().finally(() => signal?.removeEventListener('abort', end)) };
}
