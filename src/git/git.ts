import { existsSync, statfsSync } from 'node:fs';
import { codeOf, UsageError } from '../model/errors.js';
import { inheritedEnvironment } from '../process/environment.js';
import { platform } from '../process/platform.js';
import { startQuickly } from '../process/spawn.js';
import { limitTo } from '../process/time-limit.js';
import { ifPresent } from '../store/files.js';

type Environment = Record<string, string | undefined>;

/** What ends git, with the hooks and filters that it has started. Without a signal, a Stop lets git finish. */
export interface Limit {
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface GitOptions extends Limit {
  input?: string | Uint8Array;
  env?: Environment;
  /** Exit codes besides 0 that are an answer rather than a failure. */
  accept?: readonly number[] | 'any';
  maxBytes?: number;
}

export interface Output {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** Long enough to fetch a large project's LFS files. A git that takes longer is waiting for what will never come. */
export const GIT_TIMEOUT_MS = 30 * 60_000;
const FULL_DISK_BYTES = 1_000_000;

export class GitError extends Error {}
class NoSpace extends GitError {}
export class TooMuchOutput extends Error {}

export const isDiskFull = (error: unknown): boolean => error instanceof NoSpace || codeOf(error) === 'ENOSPC';

export const configured = (settings: Record<string, string>): string[] =>
  Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${value}`]);

/** For the engine's own bookkeeping, which the user's hooks must not see. */
export const NO_HOOKS = configured({ 'core.hooksPath': platform.nullDevice });

export class Git {
  constructor(
    readonly cwd: string,
    readonly leading: readonly string[] = NO_HOOKS,
    readonly env: Environment = {},
  ) {}

  get environment(): Environment {
    return { ...inheritedEnvironment(), GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', ...this.env };
  }

  async run(args: readonly string[], options: GitOptions = {}): Promise<Output> {
    const { input, accept = [], maxBytes = 2 ** 29, signal, timeoutMs = GIT_TIMEOUT_MS } = options;
    signal?.throwIfAborted();
    const env = { ...this.environment, ...options.env };
    const { pid, ended } = startQuickly(['git', ...this.leading, ...args], {
      cwd: this.cwd,
      env,
      input,
      maxBytes,
      // Out of reach of Ctrl-C and of our own death, so that git finishes what it began and leaves no lock.
      ownGroup: platform.hasProcessGroups,
    });
    const limit = limitTo(pid, timeoutMs, signal);
    const {
      code,
      signal: killedBy,
      stdout,
      stderr,
    } = await ended.finally(limit.lift).catch((error: unknown) => {
      throw this.#unstartable(error);
    });

    const output = { code: code ?? -1, stdout: stdout.bytes(), stderr: stderr.text().trim() };
    if (stdout.overflowed) throw new TooMuchOutput(`git ${subcommandOf(args)} printed more than ${maxBytes} bytes.`);
    if (code === 0) return output;
    signal?.throwIfAborted();
    const name = `git ${subcommandOf(args)}`;
    if (limit.timedOut) throw new GitError(`${name} did not finish in ${timeoutMs / 1000} s. ${output.stderr}`.trim());
    if (accept === 'any' || accept.includes(output.code)) return output;
    const cause = output.stderr || (killedBy ?? `exit code ${output.code}`);
    if (hasNoSpace(this.cwd)) throw new NoSpace(`${name} failed, and no space is left on the disk: ${cause}`);
    throw new GitError(`${name} failed: ${cause}`);
  }

  #unstartable(error: unknown): unknown {
    if (!existsSync(this.cwd)) return new GitError(`The folder ${this.cwd} is gone.`);
    return codeOf(error) === 'ENOENT'
      ? new UsageError('git was not found. Install git 2.38 or later, and put it on PATH.')
      : error;
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().replace(/\n$/, '');
  }

  /** For output that `-z` separates. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).stdout.toString().split('\0').slice(0, -1);
  }

  /** For a command that answers by its exit code. */
  async test(args: readonly string[]): Promise<boolean> {
    return (await this.run(args, { accept: 'any' })).code === 0;
  }

  with(env: Environment): Git {
    return new Git(this.cwd, this.leading, { ...this.env, ...env });
  }
}

/** Git often says only that it was unable to write. */
function hasNoSpace(folder: string): boolean {
  const disk = ifPresent(() => statfsSync(folder));
  return disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < FULL_DISK_BYTES;
}

export const subcommandOf = (args: readonly string[]): string => args.find((arg) => /^[a-z][a-z-]+$/.test(arg)) ?? '';

export const nulTerminated = (items: readonly string[]): string => items.map((item) => `${item}\0`).join('');

/** Paths as arguments that git takes literally, or none (so, everything) if a command line could not hold them. */
export const pathspec = (paths: readonly string[]): string[] =>
  paths.join('').length + paths.length * 20 > 6000 ? [] : ['--', ...paths.map((path) => `:(top,literal)${path}`)];
