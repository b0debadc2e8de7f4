// A throwaway home and repository, with scripted agents and the built command line.
import assert from 'node:assert/strict';
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { ReportedFinding } from '../../src/model/finding.js';
import type { RunState } from '../../src/model/state.js';
import { finalSchema, type Final } from '../../src/reports/final.js';
import { JournalReader } from '../../src/store/journal-reader.js';
import { runFiles } from '../../src/store/paths.js';

export const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));
const AGENT = fileURLToPath(new URL('scripted-agent.mjs', import.meta.url));

/** What an agent does in one call, in this order. In paths and contents, {step}, {ids} and {pid} are filled in. */
export interface Turn {
  /** Lines on stderr. */
  activity?: string[];
  write?: Record<string, string>;
  append?: Record<string, string>;
  remove?: string[];
  /** The body of an async function that has fs, path, spawn, git(...words), repo, folder, context and prompt. */
  js?: string;
  seconds?: number;
  /** Waits until `project.release(name)`. */
  until?: string;
  say?: string | object;
  /** Added to `say` as the result for each finding of the call. */
  each?: object;
  exit?: number;
}

/** Turns by `role:STEP`, `role:AGENT`, `role@ROUND` or `role`. The last of a list repeats. */
export type Script = Record<string, Turn | Turn[]>;

export interface LoggedCall {
  role: string;
  name: string;
  args: string[];
  context: {
    round: number;
    base: string;
    head: string;
    step: string | number | null;
    findings: { id: string }[];
    criteria: { id: string }[];
  };
  prompt: string;
  cwd: string;
  pid: number;
  at: number;
}

export const SPEC = '# Add a motto\n\n- R1: motto.txt holds a motto about tortoises.\n\n- AC1: motto.txt exists.\n';

export const fault = (id: string, more: Partial<ReportedFinding> = {}): ReportedFinding => ({
  id,
  severity: 'major',
  file: 'motto.txt',
  line: 1,
  summary: `The motto has flaw ${id}`,
  evidence: `See flaw ${id}.`,
  ...more,
});
export const approves: Turn = { say: { verdict: 'APPROVE', findings: [] } };
export const objects = (...findings: ReportedFinding[]): Turn => ({ say: { verdict: 'REQUEST_CHANGES', findings } });
export const resolves: Turn = { say: { verdict: 'APPROVE' }, each: { status: 'resolved' } };
export const disputes: Turn = { say: { verdict: 'REJECT' }, each: { status: 'disputed' } };

const DEFAULT_SCRIPT: Script = {
  builder: { write: { 'motto.txt': 'slow\n' } },
  critic: approves,
  fixer: { append: { 'motto.txt': 'steady\n' } },
  verifier: resolves,
};

export interface Result {
  code: number | null;
  stdout: string;
  output: string;
}

export async function until(condition: () => unknown, what: string, seconds = 60): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}.`);
    await sleep(20);
  }
}

/** A gate that runs the same on every system. It passes if the JavaScript expression, which has read(path), is true. */
export function gateThat(project: Project, expression: string): string {
  const source = `const fs = require('fs'); const read = (p) => (fs.existsSync(p) ? fs.readFileSync(p, 'utf8') : '');
    if (!(${expression})) { console.log('the gate is unhappy'); process.exit(1); }`;
  return `node "${project.write(`../gate-${fs.readdirSync(project.root).length}.cjs`, source)}"`;
}

export class Project {
  readonly root: string;
  readonly repo: string;
  readonly home: string;
  readonly spec: string;
  readonly env: Record<string, string | undefined>;
  readonly #children: ChildProcess[] = [];

  constructor({
    git = true,
    files = { 'notes.txt': 'one\ntwo\nthree\n' },
    root = fs.mkdtempSync(join(tmpdir(), 'adversarial-test-')),
  }: { git?: boolean; files?: Record<string, string>; root?: string } = {}) {
    fs.mkdirSync(root, { recursive: true });
    this.root = fs.realpathSync.native(root);
    this.repo = join(this.root, 'repo');
    this.home = join(this.root, 'home');
    const { PATH, SystemRoot, ComSpec, PATHEXT, TEMP } = process.env;
    const home = { HOME: this.home, USERPROFILE: this.home, LOCALAPPDATA: this.home };
    this.env = { PATH, SystemRoot, ComSpec, PATHEXT, TEMP, ...home, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
    this.write('../home/.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
    this.spec = this.write('../motto.md', SPEC);
    fs.mkdirSync(this.repo);
    if (git) this.git('init', '--quiet', '--initial-branch=main');
    if (git) this.commit(files, 'Start');
    else for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.script({});
  }

  write(path: string, content: string | Buffer, mode?: number): string {
    const file = resolve(this.repo, path);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, content, { mode });
    return file;
  }

  read(path: string): string {
    return fs.readFileSync(resolve(this.repo, path), 'utf8');
  }

  has(path: string): boolean {
    return fs.existsSync(resolve(this.repo, path));
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.repo, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  }

  commit(files: Record<string, string>, message = 'More'): string {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  files(ref = 'main'): string[] {
    return this.git('ls-tree', '-r', '-z', '--name-only', ref).split('\0').filter(Boolean);
  }

  /** Newest first. */
  subjects(ref = 'main'): string[] {
    return this.git('log', '--format=%s', ref, '--').split('\n');
  }

  script(turns: Script): void {
    this.write('../script.json', JSON.stringify({ ...DEFAULT_SCRIPT, ...turns }));
  }

  release(name: string): void {
    this.write(`../${name}`, '');
  }

  agent(name: string): string {
    return [process.execPath, AGENT, this.root, name].map((word) => `"${word}"`).join(' ');
  }

  /** Seats are always named, so that no test can come upon an agent CLI on PATH. */
  get seats(): string[] {
    return ['--dev-cmd', this.agent('dev'), '--review-cmd', this.agent('review')];
  }

  /** An environment in which detection finds git and no agent. */
  get withoutAgents(): Project['env'] {
    return { PATH: this.git('--exec-path') };
  }

  calls(role?: string): LoggedCall[] {
    const lines = this.has('../calls.jsonl') ? this.read('../calls.jsonl').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line) as LoggedCall).filter((call) => (role ?? call.role) === call.role);
  }

  final(feature = 'motto', out = '.adversarial-loop'): Final {
    return finalSchema()
      .strict()
      .parse(JSON.parse(this.read(join(out, feature, 'final.json'))));
  }

  journal(id = 'motto/1'): string {
    return runFiles(join(this.repo, '.git'), id).journal;
  }

  state(id = 'motto/1'): RunState {
    return new JournalReader(this.journal(id)).read();
  }

  start(args: readonly string[], env: Project['env'] = {}, nodeArgs: readonly string[] = []) {
    const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], {
      cwd: this.repo,
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#children.push(child);
    const result: Result = { code: null, stdout: '', output: '' };
    child.stdout.on('data', (chunk: Buffer) => (result.stdout += chunk.toString()));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk: Buffer) => (result.output += chunk.toString()));
    const done = new Promise<Result>((settle) => child.on('close', (code) => settle({ ...result, code })));
    return { child, done };
  }

  /** Runs the command line to its end, and checks its exit code. */
  async cli(code: number, args: readonly string[], env?: Project['env']): Promise<Result> {
    const result = await this.start(args, env).done;
    assert.equal(result.code, code, `Exit code ${String(result.code)}, not ${code}:\n${result.output.slice(-3000)}`);
    return result;
  }

  runArgs(...more: string[]): string[] {
    return ['run', '--spec', this.spec, ...this.seats, ...more];
  }

  run(code: number, ...more: string[]): Promise<Result> {
    return this.cli(code, this.runArgs(...more));
  }

  async dispose(): Promise<void> {
    for (const child of this.#children) child.kill();
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** A test with a project of its own. */
export function withProject(
  title: string,
  test: (project: Project) => Promise<void>,
  options?: ConstructorParameters<typeof Project>[0],
): Mocha.Test {
  return it(title, async () => {
    const project = new Project(options);
    try {
      await test(project);
    } finally {
      await project.dispose();
    }
  });
}
