// A test project whose `origin` is on a forge.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { connect } from '../../../src/forge/connect.js';
import type { Forge, PullRequest } from '../../../src/forge/forge.js';
import type { ForgeKind } from '../../../src/model/forge.js';
import { Project } from '../project.js';
import { startGitea } from './gitea.js';
import type { ForgeServer, User } from './server.js';

const VARIABLES: Record<ForgeKind, [token: string, host: string]> = {
  github: ['GH_TOKEN', 'GH_HOST'],
  gitlab: ['GITLAB_TOKEN', 'GITLAB_HOST'],
  gitea: ['GITEA_TOKEN', 'GITEA_HOST'],
};

const START_FORGE: Record<ForgeKind, () => Promise<ForgeServer>> = {
  gitea: startGitea,
  github: async () => (await import('./github.js')).startGitHub(),
  gitlab: async () => (await import('./gitlab.js')).startGitLab(),
};

export async function eventually<Value>(ask: () => Promise<Value | undefined | false>, what: string): Promise<Value> {
  const deadline = Date.now() + Number(process.env.TEST_PATIENCE_MS ?? 90_000);
  while (Date.now() < deadline) {
    const value = await ask();
    if (value) return value;
    await sleep(100);
  }
  assert.fail(`Gave up waiting until ${what}.`);
}

let repositories = 0;

export class Hosted {
  constructor(
    readonly server: ForgeServer,
    readonly project: Project,
    readonly path: string,
  ) {}

  /** Git itself gets no credentials, so the product has only the token to push with. */
  static async create(server: ForgeServer, project: Project): Promise<Hosted> {
    const hosted = new Hosted(server, project, await server.createRepository(`project-${++repositories}`));
    project.git('remote', 'add', 'origin', hosted.remote());
    await hosted.git('owner', 'push', '--set-upstream', 'origin', 'main');
    await eventually(async () => (await hosted.as('owner')).branch('main'), 'the forge has main');
    Object.assign(project.env, hosted.variablesOf('owner'));
    return hosted;
  }

  remote(path = this.path): string {
    return `${this.server.front.url}/${path}.git`;
  }

  variablesOf(user: User): Record<string, string> {
    const [token, host] = VARIABLES[this.server.kind];
    return { [token]: this.server.tokens[user], [host]: this.server.front.url };
  }

  as(user: User, path = this.path): Promise<Forge> {
    const { kind, front, tokens } = this.server;
    return connect({ kind, server: front.url, path }, { value: tokens[user], source: `the ${user}` });
  }

  /** For commands that talk to the forge, which this process serves and so must not block. */
  async git(user: User, ...args: string[]): Promise<string> {
    const header = `http.extraHeader=Authorization: Basic ${btoa(`${user}:${this.server.tokens[user]}`)}`;
    const { repo: cwd, env } = this.project;
    return (await execa('git', ['-c', header, ...args], { cwd, env, extendEnv: false })).stdout;
  }

  /** Commits files on top of `from` and pushes them to a branch, leaving the checkout as it was. Gives the commit. */
  async push(user: User, branch: string, files: Record<string, string>, from = 'main', path = this.path) {
    const { project } = this;
    project.git('switch', '--quiet', '--detach', from);
    const commit = project.commit(files, `Work of the ${user}`);
    project.git('switch', '--quiet', 'main');
    await this.git(user, 'push', this.remote(path), `${commit}:refs/heads/${branch}`);
    await eventually(async () => (await this.as(user, path)).branch(branch), `the forge has ${branch}`);
    return commit;
  }

  /** A pull request from the branch `topic`, which adds these files. */
  async propose(user: User, files: Record<string, string>, fork?: string): Promise<PullRequest> {
    await this.push(user, 'topic', files, 'main', fork);
    const draft = { base: 'main', head: 'topic', fork, title: 'Add a motto', body: 'It must stay modest.' };
    return (await this.as(user)).openPullRequest(draft);
  }

  /** The pull request, once the forge shows it at the commit that its branch is on. */
  async pullRequest(number: number): Promise<PullRequest> {
    const forge = await this.as('owner');
    return eventually(async () => {
      const pullRequest = await forge.pullRequest(number);
      const { ref, fork, head, commit } = pullRequest;
      await this.git('owner', 'fetch', this.remote(fork), head);
      const isCurrent = this.project.git('rev-parse', 'FETCH_HEAD') === commit;
      return isCurrent && (await this.git('owner', 'ls-remote', this.remote(), ref)).startsWith(commit) && pullRequest;
    }, 'the forge has taken the push in');
  }

  async commentOnLine(user: User, number: number, body: string, file = 'motto.txt', line = 1): Promise<void> {
    const { commit } = await this.pullRequest(number);
    const comments = [{ file, oldFile: file, line, body }];
    await (await this.as(user)).postReview(number, { commit, body: '', comments });
  }

  /** What one user has said on a pull request. */
  async saidBy(user: User, number: number): Promise<string[]> {
    const threads = await (await this.as('owner')).threads(number);
    return threads.flatMap(({ comments }) => comments.filter(({ author }) => author === user).map(({ body }) => body));
  }
}

export type ForgeTest = (title: string, test: (hosted: Hosted, project: Project) => Promise<void>) => Mocha.Test;

/** Starts a forge for the tests of the surrounding suite. Gives their `it`, which hosts a new project there for each. */
export function testsOn(kind: ForgeKind): ForgeTest {
  let server: ForgeServer;
  before(async function () {
    this.timeout(600_000);
    server = await START_FORGE[kind]();
  });
  after(() => server.stop());

  return (title, test) =>
    it(title, async () => {
      const project = new Project();
      try {
        await test(await Hosted.create(server, project), project);
      } finally {
        server.front.meddle = undefined;
        await project.dispose();
        assert.deepEqual(server.front.errors.splice(0), []);
      }
    });
}
