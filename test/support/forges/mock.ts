// What the mocks of GitHub and GitLab share: real git repositories, and their issues and pull requests in memory.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type ParseDiff from 'parse-diff';
import type { ForgeKind } from '../../../src/model/forge.js';
import { Front, isApiCall } from './front.js';
import { serveGit } from './git-server.js';
import { USERS, type ForgeServer, type User } from './server.js';

// Under tsx, an import of this package gives an empty object.
const parseDiff = createRequire(import.meta.url)('parse-diff') as typeof ParseDiff;

export interface Note {
  id: number;
  author: User;
  body: string;
  /** The id of the first note of its thread. */
  thread: number;
  place?: { file: string; line: number; commit: string };
  /** The id of the review that it is the text of, or a part of. */
  review?: number;
  resolvedBy?: User;
}

export interface Issue {
  number: number;
  author: User;
  title: string;
  body: string;
  notes: Note[];
  closed?: boolean;
}

export interface PullRequest extends Issue {
  base: string;
  head: string;
  source: Repository;
}

export interface Repository {
  id: number;
  path: string;
  writers: User[];
  parent?: Repository;
  protectedBranches: string[];
  issues: Issue[];
  pullRequests: PullRequest[];
  checks: { id: number; commit: string; name: string; passed: boolean; output: string }[];
}

/** Thrown by a mock's route to refuse a request as the forge would. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Refused(404, 'Not Found');
  return value;
}

export class Mock implements ForgeServer {
  readonly tokens = { owner: 'token-of-the-owner', mate: 'token-of-the-mate', stranger: 'token-of-the-stranger' };
  readonly repositories: Repository[] = [];
  readonly front = new Front((request) => this.#serve(request));
  readonly #root = mkdtempSync(join(tmpdir(), 'adversarial-forge-'));
  /** GitHub's ids are past 32 bits. */
  #lastId = 5_000_000_000;

  constructor(
    readonly kind: ForgeKind,
    readonly serveApi: (mock: Mock, request: Request, user: User) => Promise<Response>,
    readonly refOf: (number: number) => string,
  ) {}

  async #serve(request: Request): Promise<Response> {
    const [scheme, credentials = ''] = request.headers.get('authorization')?.split(' ') ?? [];
    const token = scheme === 'Basic' ? atob(credentials).split(':')[1] : credentials;
    const user = USERS.find((name) => this.tokens[name] === token);
    try {
      if (!user) throw new Refused(401, 'Bad credentials');
      if (isApiCall(request)) return await this.serveApi(this, request, user);
      const repository = this.repository(new URL(request.url).pathname.slice(1).split('.git')[0] ?? '');
      if (request.url.endsWith('git-receive-pack') && !repository.writers.includes(user))
        throw new Refused(403, 'Denied');
      const response = await serveGit(this.#root, request, user);
      this.#takeInPushes();
      return response;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const headers = { 'www-authenticate': 'Basic realm="mock"' };
      return Response.json({ message: error.message }, { status: error.status, headers });
    }
  }

  #takeInPushes(): void {
    for (const repository of this.repositories)
      for (const { source, head, number } of repository.pullRequests)
        if (this.commitOf(source, head) !== this.commitOf(repository, this.refOf(number)))
          this.git(repository, 'fetch', this.#folderOf(source), `+${head}:${this.refOf(number)}`);
  }

  #folderOf = ({ path }: Repository) => join(this.#root, `${path}.git`);

  git(repository: Repository, ...args: string[]): string {
    return execFileSync('git', args, { cwd: this.#folderOf(repository), encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  commitOf(repository: Repository, name: string): string | undefined {
    const ref = name.startsWith('refs/') ? name : `refs/heads/${name}`;
    return this.git(repository, 'for-each-ref', '--format=%(objectname)', ref) || undefined;
  }

  repository(pathOrId: string): Repository {
    return found(this.repositories.find(({ id, path }) => [String(id), path].includes(pathOrId)));
  }

  nextId = (): number => ++this.#lastId;

  addNote(to: Issue, note: Omit<Note, 'id' | 'thread'> & Partial<Note>): Note {
    const id = note.id ?? this.nextId();
    const added = { thread: id, ...note, id };
    to.notes.push(added);
    return added;
  }

  addPullRequest(repository: Repository, draft: Omit<PullRequest, 'number' | 'notes'>): PullRequest {
    const { source, head, base } = draft;
    if (!this.commitOf(source, head) || !this.commitOf(repository, base)) throw new Refused(422, 'No such branch');
    if (repository.pullRequests.some((it) => it.source === source && it.head === head && !it.closed))
      throw new Refused(422, 'A pull request already exists');
    const pullRequest = { ...draft, number: this.#nextNumber(repository), notes: [] };
    repository.pullRequests.push(pullRequest);
    this.#takeInPushes();
    return pullRequest;
  }

  #nextNumber = ({ issues, pullRequests }: Repository) => issues.length + pullRequests.length + 1;

  /** Both forges take a comment only on a line that the diff shows. Gives its old number, if the line is unchanged. */
  oldLineOf(repository: Repository, { base, number }: PullRequest, file: string, line: number): number | undefined {
    const files = parseDiff(this.git(repository, 'diff', `${base}...${this.refOf(number)}`));
    const changes = files.find(({ to }) => to === file)?.chunks.flatMap((chunk) => chunk.changes);
    const shown = changes?.find((it) => (it.type === 'normal' ? it.ln2 === line : it.type === 'add' && it.ln === line));
    if (!shown) throw new Refused(422, 'Line could not be resolved');
    return shown.type === 'normal' ? shown.ln1 : undefined;
  }

  #addRepository(path: string, writers: User[], parent?: Repository): Promise<string> {
    const id = this.repositories.length + 1;
    const repository = { id, path, writers, parent, protectedBranches: [], issues: [], pullRequests: [], checks: [] };
    const how = parent ? ['clone', '--bare', this.#folderOf(parent)] : ['init', '--bare', '--initial-branch=main'];
    execFileSync('git', [...how, this.#folderOf(repository)], { stdio: 'pipe' });
    this.repositories.push(repository);
    return Promise.resolve(path);
  }

  createRepository = (name: string) => this.#addRepository(`owner/${name}`, ['owner', 'mate']);

  fork = (path: string, user: User) => this.#addRepository(path.replace(/^\w+/, user), [user], this.repository(path));

  protect(path: string, branch: string): Promise<void> {
    this.repository(path).protectedBranches.push(branch);
    return Promise.resolve();
  }

  addIssue(path: string, author: User, title: string, body: string): Promise<number> {
    const repository = this.repository(path);
    const number = this.#nextNumber(repository);
    repository.issues.push({ number, author, title, body, notes: [] });
    return Promise.resolve(number);
  }

  resolveThreads(path: string, number: number, user: User): Promise<void> {
    const pullRequest = this.repository(path).pullRequests.find((it) => it.number === number);
    assert.ok(pullRequest);
    for (const note of pullRequest.notes) if (note.place) note.resolvedBy = user;
    return Promise.resolve();
  }

  reportCheck: ForgeServer['reportCheck'] = (path, commit, check) => {
    const repository = this.repository(path);
    const others = repository.checks.filter((it) => it.commit !== commit || it.name !== check.name);
    repository.checks = [...others, { ...check, commit, id: this.nextId() }];
    return Promise.resolve();
  };

  async stop(): Promise<void> {
    await this.front.close();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 10 });
  }
}
