// Which gates a run has, and what they run on.
import assert from 'node:assert/strict';
import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onlyOn, POSIX } from '../support/platform.js';
import { gateThat, type Project, withProject } from '../support/project.js';

const CONFIG = '.adversarial/config.yaml';
const TEST = "require('node:test')('counts', () => {});\n";

const commitScripts = (p: Project, scripts: object, files = {}) =>
  p.commit({ '.gitignore': 'dist\nnode_modules\n', 'package.json': JSON.stringify({ scripts }), ...files });

const workflow = (...steps: object[]) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    on: 'pull_request',
    jobs: { ci: { 'runs-on': 'ubuntu-latest', steps } },
  }),
});

describe('detected gates', () => {
  withProject("are what CI runs, and the verdict names what it runs and they don't", async (p) => {
    const scripts = { docs: gateThat(p, "read('motto.txt') !== 'slow\\n'"), deploy: gateThat(p, 'false') };
    commitScripts(p, scripts, workflow({ run: 'npm ci\nnpm run docs' }, { run: 'npm run deploy' }));
    const { stdout } = await p.run(0);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /npm run docs/);
    assert.match(stdout, /Not run: deploy \(npm run deploy\) deploys or publishes/);
    assert.deepEqual(
      p.final().skipped_checks.map(({ name }) => name),
      ['deploy'],
    );
  });

  withProject('leave a run to wait for Accept if its only tests need a secret, or none is found', async (p) => {
    commitScripts(p, { test: gateThat(p, 'false') }, workflow({ run: 'npm test', env: { KEY: '${{ secrets.KEY }}' } }));
    await p.run(1);
    assert.deepEqual([p.final().verdict, p.final().obstacle?.code, p.final().gates], ['APPROVED', 'GATE_MISSING', []]);
    commitScripts(p, {}, workflow());
    assert.match((await p.run(1)).stdout, /no build, test or check was found/);
    await p.cli(0, ['accept']);
  });

  withProject('are changed by name, first by the configuration and then by flags', async (p) => {
    const [passes, fails] = [gateThat(p, 'true'), gateThat(p, 'false')];
    commitScripts(
      p,
      { test: fails, lint: fails },
      { [CONFIG]: JSON.stringify({ gate: { lint: '', style: fails, docs: passes } }) },
    );
    assert.match((await p.run(2, '--gate', 'npm test')).output, /--gate.*NAME=LINE/);
    assert.match((await p.run(5, '--gate', 'test=node -v', '--gate', 'style=')).stdout, /gate: lint=\s+gate: docs=/);
    await p.cli(0, ['resume', '--yes', '--gate', 'more=node --version']);
    assert.deepEqual([...new Set(p.final().gates.map(({ name }) => name))].sort(), ['docs', 'more', 'test']);
  });

  withProject("see what the project's install builds from their own commit", async (p) => {
    const prepare = `node -e "require('fs').cpSync('notes.txt', 'dist/notes.txt')"`;
    commitScripts(p, { prepare, test: gateThat(p, "read('dist/notes.txt') === read('notes.txt')") });
    p.script({ builder: { write: { 'notes.txt': 'new\n' } } });
    await p.run(0);
    assert.equal(p.calls('fixer').length, 0);
    assert.ok(!p.files().includes('dist/notes.txt'));
  });

  withProject('send a set-up that only the change breaks to the fixer, and stop if the base is broken', async (p) => {
    const setUp = gateThat(p, "!read('package.json').includes('made-up')");
    commitScripts(p, { test: 'node -v' });
    const manifest = p.read('package.json');
    p.script({
      builder: {
        write: { 'motto.txt': 'slow\n', 'package.json': manifest.replace('{', '{"dependencies":{"made-up":"1"},') },
      },
      fixer: { write: { 'package.json': manifest } },
    });
    await p.run(0, '--setup-cmd', setUp);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /Set-up fails on this change[^]*the gate is unhappy/);
    await p.run(1, '--setup-cmd', gateThat(p, 'false'));
    assert.match(p.final().reason, /^SETUP_FAILED/);
  });

  onlyOn(
    POSIX,
    withProject('run in a private folder with no hidden folder in its path', async (p) => {
      await p.run(0, '--test-cmd', gateThat(p, "!process.cwd().includes('/.')"));
      assert.equal(
        statSync(
          join(p.home, process.platform === 'linux' ? 'adversarial-worktrees' : 'Library/Caches/adversarial/worktrees'),
        ).mode & 0o077,
        0,
      );
    }),
  );
});

describe("a large node_modules of the user's", () => {
  function install(p: Project): void {
    p.commit({ '.gitignore': 'node_modules\n', 'own/index.js': 'old' });
    for (let number = 0; number < 5000; number++) p.write(`node_modules/dep/${number}.js`, '');
    p.write('node_modules/.cache/stale', 'old');
    symlinkSync(join(p.repo, 'own'), join(p.repo, 'node_modules/own'), 'junction');
  }
  const isClean =
    "read('node_modules/own/index.js') === 'new' && !read('node_modules/.cache/stale') && fs.existsSync('node_modules/dep/1.js') && !read('node_modules/dep/1.js')";
  const spoils = "!fs.writeFileSync('node_modules/dep/1.js', 'spoilt')";

  withProject('serves each run afresh and is never written to, with the sandbox and then without', async (p) => {
    install(p);
    const gate = gateThat(p, `${isClean} && ${spoils}`);
    for (const [at, flags] of [[], [], ['--confinement', 'none']].entries()) {
      p.script({
        builder: { write: { 'own/index.js': 'new', 'motto.txt': `${at}`, 'node_modules/dep/1.js': 'patched' } },
      });
      await p.run(0, '--no-merge', '--test-cmd', gate, ...flags);
      assert.equal(p.read('node_modules/dep/1.js'), '');
    }
    assert.equal(p.calls('fixer').length, 0);
  });

  onlyOn(
    POSIX,
    withProject("is there for the user's commit hooks too", async (p) => {
      install(p);
      p.write('.git/hooks/pre-commit', '#!/bin/sh\ntest -e node_modules/dep/1.js\n', 0o755);
      await p.run(0, '--test-cmd', 'node -v');
      assert.equal(p.calls('fixer').length, 0);
    }),
  );
});

describe('doctor', () => {
  withProject('runs the gates on the current commit with no agent, and saves them', async (p) => {
    commitScripts(
      p,
      { build: 'node -v', test: 'node --test', lint: gateThat(p, "read('notes.txt') === ''") },
      { 'a.test.js': TEST },
    );
    p.write('notes.txt', '');
    const { stdout } = await p.cli(1, ['doctor', '--gates']);
    assert.match(stdout, /test: passed: 1 test passed[^]*lint: failed[^]*the gate is unhappy[^]*--save/);

    await p.cli(0, ['doctor', '--gates', '--gate', 'lint=', '--save']);
    assert.match(
      (await p.cli(1, ['doctor'], p.withoutAgents)).stdout,
      /config\.yaml is not committed, so it is ignored/,
    );
    p.commit({});
    await p.run(0);
    assert.deepEqual(
      p.state().settings.gates.map(({ name, source }) => `${name} ${source}`),
      ['build configuration', 'test configuration'],
    );
  });

  withProject("runs no command of the repository's configuration until it is confirmed", async (p) => {
    p.commit({ [CONFIG]: 'gate: test=node -v\n' });
    assert.match((await p.cli(2, ['doctor', '--gates'])).output, /not confirmed[^]*--yes/);
    assert.match((await p.cli(0, ['doctor', '--gates', '--yes', '--json'])).stdout, /"result": "passed"/);
  });
});
