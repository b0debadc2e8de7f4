// The only user of Node's child_process, for the three cases that `startChild` does not fit.
import { spawn, spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { LIMITS } from '../model/limits.js';
import { Tail } from './tail.js';

type Command = readonly [program: string, ...args: string[]];

interface Place {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string | undefined>;
}

export interface Ended {
  /** Null if a signal ended it. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: Tail;
  stderr: Tail;
}

const STDERR_GRACE_MS = 500;

/**
 * For git's plumbing: a run starts dozens of these one after another, and execa adds milliseconds to each.
 */
export function startQuickly(
  [program, ...args]: Command,
  { cwd, env, input, maxBytes, ownGroup }: Place & { input?: string | Uint8Array; maxBytes: number; ownGroup: boolean },
): { pid?: number; ended: Promise<Ended> } {
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    detached: ownGroup,
    windowsHide: true,
  });
  const stdout = new Tail(maxBytes);
  const stderr = new Tail(LIMITS.gateOutputBytes);
  child.stdout?.on('data', (chunk: Buffer) => {
    stdout.add(chunk);
    if (stdout.overflowed) child.kill();
  });
  child.stderr?.on('data', (chunk: Buffer) => stderr.add(chunk));
  child.stdin?.on('error', () => undefined).end(input); // if it stops reading, its exit code says why
  // What a hook leaves running in the background holds stderr open, and must not be waited for.
  child.on('exit', () => setTimeout(() => child.stderr?.destroy(), STDERR_GRACE_MS).unref());
  const ended = new Promise<Ended>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, signal) => resolve({ code, signal, stdout, stderr }));
  });
  return { pid: child.pid, ended };
}

const SYSTEM_TOOL_MS = 30_000;

/** Asks one of the system's own tools, and blocks until it answers. Undefined if it fails. */
export function outputOf(program: string, args: readonly string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, {
    env: { ...process.env, LC_ALL: 'C' },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: SYSTEM_TOOL_MS,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

/** Starts a process that outlives this one. Its output is added to the file `log`. */
export function startDetached([program, ...args]: Command, { cwd, env, log }: Place & { log: string }): void {
  const output = openSync(log, 'a');
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', output, output],
  });
  child.on('error', () => undefined); // nobody waits for it; whoever depends on it finds that it is not running
  child.unref();
  closeSync(output);
}
