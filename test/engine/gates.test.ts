import assert from 'node:assert/strict';
import { gateThat, withProject, type Project } from '../support/project.js';

function detectedGate(p: Project, expression: string): void {
  p.commit({ 'package.json': JSON.stringify({ scripts: { test: gateThat(p, expression) } }) });
}

describe('gates', () => {
  withProject('run once on a tree, and not again at landing', async (p) => {
    await p.run(0, '--test-cmd', 'node -v');
    assert.equal(p.final().gates.length, 1);
  });

  withProject('report a gate that fails and then passes on one tree as flaky', async (p) => {
    const marker = JSON.stringify(`${p.root}/ran`);
    p.script({ fixer: { say: 'It passes for me.' } });
    const { output } = await p.run(0, '--test-cmd', gateThat(p, `read(${marker}) || fs.writeFileSync(${marker}, 'x')`));
    assert.match(output, /flaky/);
    assert.deepEqual(
      p.final().gates.map(({ passed, flaky }) => [passed, flaky]),
      [
        [false, true],
        [true, true],
      ],
    );
    assert.equal(p.calls('verifier').length, 0);
  });

  withProject(
    'ask about a detected gate that fails on the base too; a dropped one never lands by itself',
    async (p) => {
      detectedGate(p, 'false');
      assert.match((await p.run(5)).stdout, /fails on the base commit too[^]*answer motto\/1 keep/);
      assert.equal(p.calls('fixer').length, 0);
      await p.cli(1, ['answer', 'drop']);
      assert.deepEqual(
        [p.final().verdict, p.final().merged, p.final().dropped_gates],
        ['APPROVED', false, ['npm test']],
      );
      await p.cli(0, ['accept']);
      assert.equal(p.calls('critic').length, 1);
      assert.ok(p.has('motto.txt'));
    },
  );

  withProject('keep such a gate with --yes', async (p) => {
    detectedGate(p, 'false');
    await p.run(3, '--yes', '--max-loops', '1');
    assert.match(p.final().reason, /^GATE_FAILED/);
  });

  withProject('do not ask when the change is what broke a detected gate', async (p) => {
    detectedGate(p, "read('motto.txt') !== 'slow\\n'");
    await p.run(0);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /the gate is unhappy/);
  });

  withProject('see the committed tree, not what the builder left beside it', async (p) => {
    p.script({ builder: { write: { '.gitignore': 'helper.txt\n', 'helper.txt': 'x' } } });
    await p.run(3, '--max-loops', '1', '--test-cmd', gateThat(p, "read('helper.txt')"));
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /Left out of the change[^]*\nhelper\.txt/);
    assert.deepEqual(p.final().left_out, ['helper.txt']);
  });

  withProject("check the change, even when they name the user's checkout", async (p) => {
    const check = "process.exit(+require('fs').existsSync(__dirname + '/../motto.txt'))";
    p.commit({ 'tools/check.cjs': check });
    const local = p.write('tools/local.cjs', '');
    for (const line of [`node "${p.repo}/tools/check.cjs"`, `cd "${p.repo}" && node tools/check.cjs`]) {
      const { output } = await p.run(3, '--max-loops', '0', '--build-cmd', `node "${local}"`, '--test-cmd', line);
      assert.match(output, /test gate names your checkout[^]*build gate passed[^]*test gate failed/);
    }
  });

  withProject('are detected around the workdir when the root has none', async (p) => {
    const scripts = { test: 'node check.cjs' };
    const check = "process.exit(+require('fs').existsSync('../motto.txt'))";
    p.commit({ 'web app/package.json': JSON.stringify({ scripts }), 'web app/check.cjs': check, 'web app/src/a': '' });
    const { output } = await p.run(3, '--max-loops', '0', '--workdir', 'web app/src');
    assert.match(output, /test gate passed on the base commit: cd .*web app.* && npm test/);
    assert.match(p.calls('builder')[0]?.prompt ?? '', /below the repository's root\n\n.*\nweb app.src/);
  });

  withProject('end a gate that hangs, and tell the fixer', async (p) => {
    await p.run(
      0,
      '--timeout',
      '5',
      '--test-cmd',
      gateThat(p, "read('motto.txt').includes('steady') || setInterval(() => 0, 99)"),
    );
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /timed out after 5 s/);
  });

  withProject('end the run before any call when set-up fails', async (p) => {
    await p.run(1, '--setup-cmd', gateThat(p, 'false'));
    assert.match(p.final().reason, /^SETUP_FAILED[^]*the gate is unhappy/);
    assert.equal(p.calls().length, 0);
  });

  withProject('keep what set-up and --copy bring for later runs, and commit none of it', async (p) => {
    p.write('.git/info/exclude', 'local.conf\n');
    p.write('local.conf', 'secret');
    const count = JSON.stringify(`${p.root}/set-ups`);
    const setUp = gateThat(p, `!fs.writeFileSync('made.txt', 'x') && !fs.appendFileSync(${count}, 'x')`);
    const args = [
      '--setup-cmd',
      setUp,
      '--copy',
      'local.conf',
      '--test-cmd',
      gateThat(p, "read('made.txt') && read('local.conf')"),
    ];
    await p.run(0, ...args, '--no-merge');
    await p.run(0, ...args);
    assert.deepEqual(p.files(), ['motto.txt', 'notes.txt']);
    assert.equal(p.read('../set-ups'), 'xx', 'once for the agents and once for the gate');
    p.script({ builder: { write: { 'other.txt': 'x' } } });
    await p.run(0, '--test-cmd', gateThat(p, "!read('local.conf') && !read('made.txt')"));
  });

  withProject('take turns across runs when their number is limited', async (p) => {
    const lock = JSON.stringify(`${p.root}/port`);
    const gate = gateThat(p, `!fs.mkdirSync(${lock}) && setTimeout(() => fs.rmdirSync(${lock}), 700)`);
    const args = ['--test-cmd', gate, '--gate-concurrency', '1', '--max-loops', '0', '--no-merge'];
    await Promise.all(['a', 'b', 'c'].map((feature) => p.run(0, ...args, '--feature', feature)));
  });

  withProject('test what is committed, not what the build has rewritten', async (p) => {
    const regenerate = gateThat(p, "!fs.writeFileSync('notes.txt', 'fresh')");
    await p.run(
      3,
      '--max-loops',
      '0',
      '--build-cmd',
      regenerate,
      '--test-cmd',
      gateThat(p, "read('notes.txt') === 'fresh'"),
    );
    assert.match(p.final().reason, /^GATE_FAILED: The test gate/);
  });

  withProject('are detected in uncommitted work that the run includes', async (p) => {
    p.write('package.json', JSON.stringify({ scripts: { test: gateThat(p, "!read('motto.txt')") } }));
    await p.run(3, '--include-uncommitted', '--max-loops', '0');
    assert.match(p.final().reason, /^GATE_FAILED/);
  });
});
