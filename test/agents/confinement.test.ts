// Where one CLI's confinement differs from the others'.
import assert from 'node:assert/strict';
import { existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkVendor } from '../../src/agents/checkers/vendors.js';
import { onlyOn } from '../support/platform.js';
import { claude, codex, opencode } from './support/clis.js';
import { Workbench, writeFiles } from './support/workbench.js';

const DONE = { say: 'All done.' };

describe('real CLIs, one by one', () => {
  let bench: Workbench;
  beforeEach(async () => {
    bench = await new Workbench().open(codex, claude, opencode);
    bench.newWorktree();
  });
  afterEach(() => bench.close());

  /** Starts these programs where bubblewrap may not create namespaces, as on a stock Ubuntu 24.04. */
  function forbidNamespaces(name: string): void {
    const forbidding = (program: string) =>
      `#!/bin/sh\nexec /usr/bin/bwrap --dev-bind / / --unshare-user --disable-userns ${program} "$@"\n`;
    const program = realpathSync(join(bench.bin, name));
    rmSync(join(bench.bin, name));
    writeFiles(bench.bin, { [name]: forbidding(program), bwrap: forbidding('/usr/bin/bwrap') }, 0o755);
  }

  /** Where we have no sandbox, Codex falls back on its own. */
  const ALONE = { sandbox: undefined };

  onlyOn(
    'linux',
    it('codex fails, and says how to mend it, when its sandbox cannot start', async () => {
      forbidNamespaces('codex');
      bench.model.script(codex.shell('touch ran.txt'), DONE);
      const { failure } = await bench.call('codex', { rights: 'edit', ...ALONE });
      assert.equal(failure?.kind, 'sandbox', bench.log);
      assert.match(failure.message, /namespace failed.*Install bubblewrap/);
      assert.equal(existsSync(join(bench.cwd, 'ran.txt')), false);
    }),
  );

  it('codex can use git in its own sandbox', async () => {
    bench.model.script(codex.shell('git mv README.md moved.md'), DONE);
    await bench.call('codex', { rights: 'edit', ...ALONE });
    assert.ok(existsSync(join(bench.cwd, 'moved.md')), bench.model.lastRequest.slice(-1000));
  });

  it('codex leaves its sandbox when the user says so, but only to build', async () => {
    const outside = join(bench.project, 'outside.txt');
    for (const rights of ['read', 'run', 'edit'] as const) {
      bench.model.script(codex.shell(`touch ${outside}`), DONE);
      const { failure } = await bench.call('codex exec --dangerously-bypass-approvals-and-sandbox', {
        rights,
        ...ALONE,
      });
      assert.deepEqual([failure, existsSync(outside)], [undefined, rights === 'edit']);
    }
  });

  it("codex reviews without the user's rules, which let commands out of the sandbox", async () => {
    for (const rights of ['read', 'edit'] as const) {
      bench.model.script(codex.shell(`git tag ${rights}`), DONE);
      await bench.call('codex', { rights, ...ALONE });
    }
    assert.equal(bench.git('tag'), 'edit');
  });

  it("opencode reviews without writing, though the user's configuration allows everything", async () => {
    const permission = { '*': 'allow', edit: 'allow', bash: { 'touch *': 'allow' }, task: 'allow' };
    writeFiles(bench.home, {
      '.config/opencode/opencode.json': JSON.stringify({ permission, agent: { build: { permission } } }),
    });
    bench.model.script(opencode.write(join(bench.cwd, 'a.txt'), 'x'), opencode.shell('touch b.txt'), DONE);
    assert.equal((await bench.call('opencode', {})).reply, DONE.say);
    assert.equal(bench.git('-C', bench.cwd, 'status', '--porcelain'), '');
  });

  it('an unknown ACP agent builds with the chosen model, and fails as a reviewer if it writes without asking', async () => {
    symlinkSync(join(bench.bin, 'opencode'), join(bench.bin, 'stranger'));
    bench.model.script(opencode.write(join(bench.cwd, 'a.txt'), 'x'), DONE);
    const built = await bench.call('acp stranger acp', { rights: 'edit', model: 'mock/second' });
    assert.deepEqual([built.failure, built.reply], [undefined, DONE.say]);
    assert.match(bench.model.lastRequest, /"model":"second"/);
    bench.model.script(opencode.write(join(bench.cwd, 'b.txt'), 'x'), DONE);
    assert.match((await bench.call('acp stranger acp', {})).failure?.message ?? '', /without asking/);
  });

  for (const cli of [codex, claude]) {
    it(`${cli.name} is asked for its quota without a model call`, async () => {
      assert.deepEqual([await checkVendor(cli.name, bench.isolated), bench.model.requests], [undefined, []]);
    });
  }
});
