import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { baseOf } from '../../../../src/client/prepare/base.js';
import type { ReadFile } from '../../../../src/model/change.js';
import { startChild } from '../../../../src/process/child.js';
import { platform } from '../../../../src/process/platform.js';
import { KEPT_FOLDERS, projectEnvironment, provideDependencies } from '../../../../src/project/dependencies.js';
import { detectGates } from '../../../../src/project/detect.js';
import { resultAmong } from '../../../../src/project/proof.js';
import { withResults } from '../../../../src/project/results.js';
import { lineToRunners } from '../../../../src/project/results/line.js';
import { type Files, writeFiles } from './files.js';

const GIT = 'git -c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false';

/** A user's checkout and a worktree of it. */
export class Workplace {
  readonly checkout: string;
  readonly worktree: string;
  readonly stampFile: string;
  /** The lines that set-up ran. */
  readonly ran: string[] = [];
  /** The subfolders in which gates run. */
  folders: string[] = [];
  private provided: string[] = [];

  constructor(readonly root: string) {
    this.checkout = join(root, 'my project');
    this.worktree = join(root, 'pool', 'tree 1');
    this.stampFile = join(root, 'pool', 'stamp.json');
  }

  /** Commits the files, with whatever `install` makes that is not ignored. */
  async create(files: Files, install?: string): Promise<this> {
    writeFiles(this.checkout, files);
    if (install !== undefined) await this.asUser(install);
    await this.asUser(
      `git init -q && git add -A && ${GIT} commit -qm Start && git worktree add -q --detach "${this.worktree}"`,
    );
    return this;
  }

  async asUser(line: string): Promise<string> {
    return (await execa(line, { shell: platform.shellFor(line), cwd: this.checkout })).stdout;
  }

  /** Runs a line in the worktree, as a gate would. */
  async attempt(line: string, hooks = {}): Promise<{ passed: boolean; output: string }> {
    let output = '';
    const { failure } = await startChild({
      command: { shell: line },
      cwd: this.worktree,
      env: { ...process.env, ...projectEnvironment(this.worktree, this.checkout, this.folders), ...hooks },
      input: '',
      onOutput: (chunk) => (output += chunk.toString()),
    }).exit;
    return { passed: failure === undefined, output };
  }

  /** What a test file gives when it is run by itself, as a proof is. */
  async tryProof(gate: string, path: string): Promise<string | undefined> {
    const line = (await lineToRunners(gate, this.read)) ?? gate;
    const request = {
      worktree: this.worktree,
      env: { ...process.env, ...projectEnvironment(this.worktree, this.checkout, this.folders) },
      only: [path],
      trackedFiles: async () => [...new Set([...(await this.run('git ls-files')).split('\n'), path])],
      xmlFiles: () => Promise.resolve([]),
    };
    const { tests = [], output } = await withResults(request, (hooks) => this.attempt(line, hooks));
    const others = tests.filter(({ file, status }) => file !== path && status !== 'broken');
    return others.length > 0 ? 'other tests ran' : (resultAmong(tests, path, output)?.result ?? output);
  }

  async run(line: string): Promise<string> {
    const { passed, output } = await this.attempt(line);
    if (!passed) throw new Error(`${line}\n${output}`);
    return output.trim();
  }

  /** What the pool does between two uses. */
  async clean(): Promise<void> {
    const kept = [...KEPT_FOLDERS, ...this.provided.map((path) => `/${path}`)];
    await this.run(`git clean -qffdx ${kept.map((pattern) => `-e "${pattern}"`).join(' ')}`);
  }

  async provide({
    setupCmd,
    copy = [],
    tree = 'first',
  }: { setupCmd?: string; copy?: string[]; tree?: string } = {}): Promise<string[]> {
    const { worktree, checkout, stampFile, folders } = this;
    const ignored = async () => (await this.asUser('git ls-files -oi --exclude-standard --directory')).split('\n');
    const files = async () => (await this.run('git ls-files')).split('\n');
    const run = async (line: string) => {
      this.ran.push(line);
      await this.run(line);
    };
    const site = { worktree, checkout, tree, folders, files, run };
    this.provided = await provideDependencies({ ...site, stampFile, setupCmd, copy, ignored });
    return this.provided;
  }

  text(path: string): string | undefined {
    return existsSync(join(this.worktree, path)) ? readFileSync(join(this.worktree, path), 'utf8') : undefined;
  }

  readonly read: ReadFile = (path) => Promise.resolve(this.text(path));

  write(files: Files): void {
    writeFiles(this.worktree, files);
  }

  async testGate(): Promise<string> {
    const { gates } = await detectGates([await baseOf(undefined, undefined, this.worktree)]);
    const test = gates.find(({ name }) => name === 'test')?.command;
    if (test === undefined) throw new Error('No test gate was detected.');
    return test;
  }
}
