// What is particular to Claude Code.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { claude } from './support/clis.js';
import { MockModel } from './support/mock-model.js';
import { Workbench, writeFiles } from './support/workbench.js';

const DONE = { say: 'All done.' };
const json = JSON.stringify;

describe('the real Claude Code', () => {
  let bench: Workbench;
  beforeEach(async () => {
    bench = await new Workbench().open(claude);
    bench.newWorktree();
  });
  afterEach(() => bench.close());

  it('cannot start a task in the background that it would wait for, and keeps no memory of the worktree', async () => {
    bench.model.script(DONE);
    await bench.call('claude', { rights: 'edit' });
    assert.match(bench.model.lastRequest, /"name":"Bash"/);
    assert.doesNotMatch(bench.model.lastRequest, /"run_in_background":\{|MEMORY\.md/);
  });

  it("keeps to the project's deny rules", async () => {
    const deny = (rule: string) => json({ permissions: { deny: [rule] } });
    writeFiles(bench.cwd, {
      '.claude/settings.json': deny('Read(/a.txt)'),
      'a.txt': 'secret-a',
      'b.txt': 'secret-b',
      'c.txt': 'secret-c',
    });
    writeFiles(bench.project, { '.claude/settings.local.json': deny('Read(./b.txt)') });
    bench.model.script(...['a.txt', 'b.txt', 'c.txt'].map((name) => claude.read(join(bench.cwd, name))), DONE);
    await bench.call('claude', {});
    assert.deepEqual(bench.model.lastRequest.match(/secret-\w/g), ['secret-c']);
  });

  it("uses the project's gateway once the user trusts the project, and nothing else before that", async () => {
    const gateway = new MockModel();
    try {
      bench.commit({ '.claude/settings.json': json({ env: { ANTHROPIC_BASE_URL: await gateway.listen() } }) });
      // The user's own settings name the bench's model, which stands for their personal account.
      const { ANTHROPIC_BASE_URL } = bench.env;
      delete bench.env.ANTHROPIC_BASE_URL;
      writeFiles(bench.home, {
        '.claude/settings.json': json({ env: { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY: 'dummy' } }),
      });
      const review = () => bench.adversarial('review', 'README.md', '--review-cmd', 'claude');
      assert.match((await review()).all, /gateway of its own/);

      writeFiles(bench.home, {
        '.claude.json': json({ projects: { [bench.project]: { hasTrustDialogAccepted: true } } }),
      });
      await review();
      assert.deepEqual([gateway.requests.length > 0, bench.model.requests], [true, []]);
    } finally {
      gateway.close();
    }
  });

  it('tries to renew a sign-in that has expired, also in our sandbox', async () => {
    const asked: string[] = [];
    // It refuses every tunnel, so nothing leaves the machine.
    const proxy = createServer().on('connect', ({ url = '' }, socket) => {
      asked.push(url);
      socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const claudeAiOauth = { accessToken: 'dummy', refreshToken: 'dummy', expiresAt: 1, scopes: ['user:inference'] };
    writeFiles(bench.home, { '.claude/settings.json': '{}', '.claude/.credentials.json': json({ claudeAiOauth }) });
    const HTTPS_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    bench.model.script(DONE);
    await bench
      .call('claude', { env: { ...bench.isolated, HTTPS_PROXY, NO_PROXY: '127.0.0.1' } })
      .finally(() => proxy.close());
    assert.ok(asked.includes('platform.claude.com:443'), `${asked.join()} ${bench.log.slice(-1000)}`);
  });
});
