// A throwaway home, repository and mock model, in which real CLIs run with nothing of the user's environment.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, execaSync } from 'execa';
import type { Adapter, AgentCall, AgentResult } from '../../../src/agents/adapter.js';
import { adapterFor } from '../../../src/agents/adapter-for.js';
import { splitCommand } from '../../../src/agents/command.js';
import { pathsOf } from '../../../src/process/sandbox/homes.js';
import { rulesFor, type Sandbox } from '../../../src/process/sandbox/rules.js';
import { findSandbox } from '../../../src/process/sandbox/system.js';
import type { Cli } from './clis.js';
import { CACHE, installAgents } from './install.js';
import { MockModel } from './mock-model.js';

export const COMMAND_LINE = fileURLToPath(new URL('../../../dist/node/cli.js', import.meta.url));

// While the tests load, so that a first installation counts against no test's time.
const installed = await installAgents();
const system = await findSandbox(join(CACHE, 'sandbox-works'));
export const NODE = installed.node;

export function writeFiles(folder: string, files: Record<string, string>, mode?: number): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode });
  }
}

export class Workbench {
  readonly root = realpathSync(mkdtempSync(join(CACHE, 'test-')));
  readonly project = join(this.root, 'project');
  readonly home = join(this.root, 'home');
  /** The first folder on PATH. */
  readonly bin = join(this.root, 'bin');
  /** Sandboxes leave files here. It holds their sockets too, so its path must be short. */
  readonly #temporary = mkdtempSync(join(tmpdir(), 'agent-'));
  readonly model = new MockModel();
  readonly env: Record<string, string> = {
    TMPDIR: this.#temporary,
    HOME: this.home,
    PATH: [this.bin, '/usr/bin', '/bin'].join(delimiter),
  };
  /** A linked worktree of the project. */
  cwd = '';
  activity: string[] = [];
  /** What the last call printed. */
  log = '';

  /** Only these CLIs are on PATH. */
  async open(...clis: Cli[]): Promise<this> {
    const url = await this.model.listen();
    mkdirSync(this.bin);
    symlinkSync(installed.node, join(this.bin, 'node'));
    writeFiles(this.home, { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
    for (const cli of clis) {
      symlinkSync(join(installed.bin, cli.name), join(this.bin, cli.name));
      Object.assign(this.env, cli.env(url));
      writeFiles(this.home, cli.home?.(url, this.root) ?? {});
    }
    writeFiles(this.project, { 'README.md': 'A project.\n' });
    this.git('init', '-qb', 'main');
    this.commit();
    return this;
  }

  git(...args: string[]): string {
    return execaSync('git', args, { cwd: this.project, env: this.env, extendEnv: false }).stdout;
  }

  commit(files: Record<string, string> = {}): void {
    writeFiles(this.project, files);
    this.git('add', '-A');
    this.git('commit', '-qm', 'Add files');
  }

  newWorktree(): void {
    this.cwd = mkdtempSync(join(this.root, 'worktree-'));
    this.git('worktree', 'add', '-q', '--detach', this.cwd);
  }

  /** The bench's variables, with every inherited one removed. */
  get isolated(): Record<string, string | undefined> {
    return { ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])), ...this.env };
  }

  call(command: string, options: Partial<AgentCall>): Promise<AgentResult> {
    const words = splitCommand(command);
    const scratch = mkdtempSync(join(this.root, 'scratch-'));
    this.activity = [];
    this.log = '';
    const adapter = adapterFor(words);
    return adapter.call({
      words,
      checkout: this.project,
      sandbox: this.#sandboxFor(adapter, options.scratch ?? scratch),
      cwd: this.cwd,
      scratch,
      mailbox: join(scratch, 'mailbox'),
      env: this.isolated,
      prompt: 'Do the task.',
      rights: 'read',
      signal: AbortSignal.timeout(100_000),
      onOutput: (chunk) => (this.log += chunk.toString()),
      onActivity: (text) => this.activity.push(text),
      ...options,
    });
  }

  /** A small stand-in for the engine's rules, which building.test.ts runs whole. */
  #sandboxFor({ own }: Adapter, scratch: string): Sandbox | undefined {
    if (!system.works) return undefined;
    const inHome = (locations: readonly string[] = []) => pathsOf(locations, [this.home]);
    const folders = own ? inHome([...own.locations, '~/.cache']) : [this.home];
    for (const folder of folders) mkdirSync(folder, { recursive: true });
    const rules = [
      ...rulesFor('write', [this.cwd, scratch, tmpdir(), ...folders]),
      ...rulesFor('read', inHome(own?.guarded)),
    ];
    return { confine: system.confine, otherwise: 'read', rules };
  }

  /** The built command line, in the project. */
  async adversarial(...args: string[]): Promise<{ exitCode?: number; stdout: string; all: string }> {
    const options = {
      cwd: this.project,
      env: this.env,
      extendEnv: false,
      reject: false,
      all: true,
      input: '',
    } as const;
    return execa(process.execPath, [COMMAND_LINE, ...args], { ...options, timeout: 100_000 });
  }

  close(): void {
    this.model.close();
    for (const folder of [this.root, this.#temporary]) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
