// A real Gitea, from conda-forge.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import * as z from 'zod';
import { condaEnvironment } from '../conda.js';
import { condaFolders } from '../platform.js';
import { Front } from './front.js';
import { PAGE_SIZE, USERS, type ForgeServer, type User } from './server.js';

const PASSWORD = 'only-for-tests';

const settingsFor = (port: string, rootUrl: string) => `RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${rootUrl}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = ${PAGE_SIZE}
[cron.update_checker]
ENABLED = false
`;

export async function startGitea(): Promise<ForgeServer> {
  const prefix = await condaEnvironment('gitea', ['gitea=1.25']);
  const root = mkdtempSync(join(tmpdir(), 'adversarial-gitea-'));
  const front: Front = await new Front((request) =>
    fetch(new Request(request.url.replace(front.url, backend), request)),
  ).listen();
  const spare = await new Front(() => Promise.reject(new Error('Only its port is of use.'))).listen();
  const backend = spare.url;
  await spare.close();

  writeFileSync(join(root, 'app.ini'), settingsFor(new URL(backend).port, front.url));
  const PATH = [...condaFolders(prefix), process.env.PATH].join(delimiter);
  const options = { env: { PATH, HOME: root, USERPROFILE: root, USER: userInfo().username } };
  const where = ['--work-path', root, '--config', join(root, 'app.ini')];
  const gitea = async (line: string) => (await execa('gitea', [...where, ...line.split(' ')], options)).stdout;
  await gitea('migrate');
  const tokens = { owner: '', mate: '', stranger: '' };
  for (const user of USERS) {
    const account = `--username ${user} --password ${PASSWORD} --email ${user}@example.com`;
    const printed = await gitea(`admin user create ${account} --must-change-password=false --access-token`);
    tokens[user] = /\b[0-9a-f]{40}\b/.exec(printed)?.[0] ?? assert.fail(printed);
  }
  const server = execa('gitea', [...where, 'web'], { ...options, stdio: 'ignore', reject: false });
  while (!(await fetch(`${backend}/api/v1/version`).catch(() => undefined))?.ok) {
    assert.equal(server.exitCode, null, 'Gitea did not start.');
    await sleep(100);
  }

  async function call(user: User, method: string, path: string, body?: object): Promise<unknown> {
    const headers = { authorization: `token ${tokens[user]}`, 'content-type': 'application/json' };
    const reply = await fetch(`${backend}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    assert.ok(reply.ok, `${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }
  const pathIn = (reply: unknown) => z.object({ full_name: z.string() }).parse(reply).full_name;
  const idsIn = (reply: unknown) =>
    z
      .array(z.object({ id: z.int() }))
      .parse(reply)
      .map(({ id }) => id);

  return {
    kind: 'gitea',
    front,
    tokens,
    async createRepository(name) {
      const path = pathIn(await call('owner', 'POST', '/user/repos', { name, default_branch: 'main' }));
      await call('owner', 'PUT', `/repos/${path}/collaborators/mate`, { permission: 'write' });
      return path;
    },
    fork: async (path, user) => pathIn(await call(user, 'POST', `/repos/${path}/forks`, {})),
    async protect(path, branch) {
      await call('owner', 'POST', `/repos/${path}/branch_protections`, { rule_name: branch });
    },
    addIssue: async (path, user, title, body) =>
      z.object({ number: z.int() }).parse(await call(user, 'POST', `/repos/${path}/issues`, { title, body })).number,
    async resolveThreads(path, number, user) {
      const submit = await signIn(backend, user);
      const reviews = `/repos/${path}/pulls/${number}/reviews`;
      for (const review of idsIn(await call(user, 'GET', reviews)))
        for (const id of idsIn(await call(user, 'GET', `${reviews}/${review}/comments`)))
          await submit(`/${path}/issues/resolve_conversation`, {
            origin: 'diff',
            action: 'Resolve',
            comment_id: String(id),
          });
    },
    async reportCheck(path, commit, { name, passed, output }) {
      const status = { context: name, state: passed ? 'success' : 'failure', description: output };
      await call('owner', 'POST', `/repos/${path}/statuses/${commit}`, status);
    },
    async stop() {
      server.kill('SIGKILL');
      await Promise.all([server, front.close()]);
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

/** Gitea's API cannot resolve a thread, so the test does it with the forms of its pages, as a person would. */
async function signIn(server: string, user: User) {
  const cookies = new Map<string, string>();
  async function send(path: string, fields?: Record<string, string>): Promise<void> {
    const reply = await fetch(server + path, {
      method: fields ? 'POST' : 'GET',
      headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') },
      body: fields && new URLSearchParams({ ...fields, _csrf: cookies.get('_csrf') ?? '' }),
      redirect: 'manual',
    });
    assert.ok(reply.status < 400, `${path}: ${reply.status}`);
    await reply.arrayBuffer();
    for (const cookie of reply.headers.getSetCookie()) {
      const [name = '', value = ''] = cookie.split(/[=;]/);
      cookies.set(name, value);
    }
  }
  await send('/user/login', { user_name: user, password: PASSWORD });
  await send('/');
  return send;
}
