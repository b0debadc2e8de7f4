import assert from 'node:assert/strict';
import { ADDS, commitNodeProject, rolesIn, testsOf } from '../support/node-project.js';
import { onlyOn, POSIX } from '../support/platform.js';
import { disputes, fault, gateThat, objects, until, withProject, type Project, type Turn } from '../support/project.js';

const ONCE = ['--max-loops', '1'];
const OLD = { 'old.test.js': testsOf({ 'never worked': 'assert.equal(add(1, 1), 3);' }) };
const SUBTRACTS = { write: { 'add.js': 'module.exports = (a, b) => a - b;\n' } };
const IDLE = { say: 'I see nothing to change.' };

const inRoot = (p: Project, name: string) => JSON.stringify(`${p.root}/${name}`);
const choicesOf = (p: Project) => p.final().questions[0]?.choices.map(({ id }) => id);
const wholeRuns = (p: Project) => p.final().gates.filter(({ only }) => !only);

describe('a gate that fails on the base too', () => {
  withProject('may go on failing in just those tests, which the critic and the verdict name', async (p) => {
    commitNodeProject(p, {}, OLD);
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, until: 'base-tested' } });
    const { done } = p.start(p.runArgs('--yes'));
    await until(() => p.calls().length > 0 && p.state().gateRuns[1]?.endedAt, 'the base has been tested');
    p.release('base-tested');
    assert.equal((await done).code, 0);
    assert.match(p.calls('critic')[0]?.prompt ?? '', /failed before this change[^]*never worked/);
    assert.match(p.final().reason, /1 test that failed before: old.test.js > never worked/);
    const [onChange, ...more] = wholeRuns(p).filter(({ purpose }) => purpose === 'change');
    assert.deepEqual([onChange?.tests, more], [{ passed: 1, failed: 1, skipped: 0 }, []]);
    assert.deepEqual(
      onChange?.failed_tests.map(({ file, line, allowed }) => [file, line, allowed]),
      [['old.test.js', 6, true]],
    );
  });

  withProject('still runs what follows those tests', async (p) => {
    commitNodeProject(p, { test: `node --test && ${gateThat(p, "!read('motto.txt')")}` }, OLD);
    await p.run(3, '--yes', ...ONCE);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /the gate is unhappy/);
  });

  withProject('has no such choice if a file does not load, and excuses nothing if a flag gave it', async (p) => {
    commitNodeProject(p, {}, { ...OLD, 'broken.test.js': "require('./missing.js');" });
    await p.run(5);
    assert.deepEqual(choicesOf(p), ['keep', 'drop']);
    await p.run(3, '--test-cmd', 'node --test add.test.js old.test.js', '--max-loops', '0');
    assert.ok(p.final().gates.every(({ purpose }) => purpose === 'change'));
  });

  withProject('gets the ignored file that it lacks, on the word of the user', async (p) => {
    commitNodeProject(p, { test: gateThat(p, "read('.env')") }, { '.gitignore': '.env\n' });
    p.write('.env', 'MODE=test\n');
    await p.run(5);
    assert.deepEqual(choicesOf(p), ['copy', 'keep', 'drop']);
    await p.cli(0, ['answer', 'copy']);
    assert.deepEqual(rolesIn(p), ['builder', 'critic']);
  });
});

describe('a gate that cannot start', () => {
  withProject('costs no call if its program is mistyped, and works once it is corrected', async (p) => {
    await p.run(1, '--yes', '--test-cmd', 'pytets -q');
    assert.match(p.final().reason, /^GATE_CANNOT_START.*pytets/);
    assert.deepEqual(rolesIn(p), []);
    await p.cli(0, ['resume', '--test-cmd', 'node -v']);
  });

  withProject('is put to the user before any fixer, even one that has findings to fix', async (p) => {
    commitNodeProject(p);
    p.script({ critic: { ...objects(fault('A')), until: 'gated' } });
    const { done } = p.start(p.runArgs('--test-cmd', 'npm run tset'));
    await until(() => p.calls().length > 0 && p.state().gateRuns[0]?.endedAt, 'the gate has run');
    p.release('gated');
    assert.equal((await done).code, 5);
    assert.deepEqual(
      [choicesOf(p), rolesIn(p)],
      [
        ['stop', 'retry', 'keep', 'drop'],
        ['builder', 'critic'],
      ],
    );
  });

  withProject('goes to the fixer if the change broke it', async (p) => {
    p.commit({ 'check.cjs': '' });
    p.script({ builder: { remove: ['check.cjs'] }, fixer: { write: { 'check.cjs': '', 'motto.txt': 'slow\n' } } });
    await p.run(0, '--test-cmd', 'node check.cjs');
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /The test gate fails/);
  });
});

describe('a gate whose write the sandbox refuses', () => {
  onlyOn(
    'linux',
    withProject('ends the run with the path, costs no fixer, and works once that is allowed', async (p) => {
      const file = p.write('../home/state/count', '');
      await p.run(1, '--test-cmd', `touch "${file}"`);
      assert.match(p.final().reason, /^WRITE_REFUSED: The test gate tried to write to .*count/);
      await p.cli(0, ['resume', '--allow', `${p.home}/state`]);
      assert.deepEqual(rolesIn(p), ['builder', 'critic']);
    }),
  );
});

describe('a failed test', () => {
  withProject('that fails again by itself costs no second run of the suite, and no verifier', async (p) => {
    commitNodeProject(p);
    p.script({ builder: SUBTRACTS, fixer: IDLE });
    const { stdout } = await p.run(3, '--test-cmd', 'node --test');
    assert.deepEqual(
      p.final().gates.map(({ only }) => only),
      [undefined, ['add.test.js']],
    );
    assert.deepEqual(rolesIn(p), ['builder', 'critic', 'fixer']);
    assert.match(stdout, /test +failed \(0 tests passed, 1 failed\)[^]*add.test.js:6 adds/);
  });

  withProject('that is flaky is a finding only if the change added it', async (p) => {
    const flaky = (name: string) =>
      testsOf({ [name]: `assert.ok(fs.existsSync(${inRoot(p, name)}) || fs.writeFileSync(${inRoot(p, name)}, ''));` });
    commitNodeProject(p, {}, { 'old.test.js': flaky('old') });
    p.script({ builder: { write: { 'new.test.js': flaky('new') } } });
    await p.run(3, '--test-cmd', 'node --test', '--max-loops', '0');
    assert.deepEqual(
      p.final().findings.map(({ file, summary }) => [file, summary]),
      [['new.test.js', 'The change adds 1 flaky test']],
    );
  });

  withProject('fails its gate although the line loses the exit code', async (p) => {
    commitNodeProject(p);
    p.script({ builder: SUBTRACTS });
    await p.run(3, '--test-cmd', 'node --test || node -v', '--max-loops', '0');
  });
});

describe('a test that no longer runs', () => {
  withProject('is a finding although no test file changed, and cannot be called resolved', async (p) => {
    const byCase = "for (const n of require('./cases.js')) require('node:test')(`case ${n}`, () => {});\n";
    commitNodeProject(p, {}, { 'cases.js': 'module.exports = [1, 2];\n', 'cases.test.js': byCase });
    p.script({ builder: { write: { 'cases.js': 'module.exports = [1];\n' } } });
    await p.run(3, ...ONCE);
    assert.deepEqual(
      p.final().findings.map(({ status, evidence }) => [status, evidence]),
      [['open', 'The gates ran "case 2" before the change, and do not now.']],
    );
  });

  withProject('is none if it was renamed', async (p) => {
    commitNodeProject(p);
    p.script({ builder: { remove: ['add.test.js'], write: { 'sum.test.js': testsOf({ sums: ADDS.adds }) } } });
    await p.run(0);
    assert.deepEqual(p.final().findings, []);
  });
});

describe('the time of gates', () => {
  const waitsFor = (p: Project, name: string) =>
    `!function wait() { fs.existsSync(${inRoot(p, name)}) || setTimeout(wait, 20); }()`;

  withProject('is shared: checks run side by side, and the fixer gets all their failures', async (p) => {
    const meets = (own: string, other: string) =>
      gateThat(
        p,
        `!fs.writeFileSync(${inRoot(p, own)}, '') && ${waitsFor(p, other)} && (process.exitCode = +!read('motto.txt').includes('steady'), true)`,
      );
    await p.run(0, '--gate', `left=${meets('a', 'b')}`, '--gate', `right=${meets('b', 'a')}`);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /The left gate fails[^]*The right gate fails/);
  });

  withProject('holds no fix up, and a proof costs no run of the suite', async (p) => {
    const steady = "fs.readFileSync('motto.txt', 'utf8').includes('steady')";
    const hangs = testsOf({ hangs: `if (!${steady}) setInterval(() => 0, 99);` });
    commitNodeProject(p, {}, { 'slow.test.js': hangs });
    const proof = { path: 'proof.test.js', content: testsOf({ 'is steady': `assert.ok(${steady});` }) };
    p.script({ critic: objects(fault('A', { proof })) });
    await p.run(0, '--test-cmd', 'node --test');
    assert.deepEqual([p.final().findings[0]?.proof_status, wholeRuns(p).length], ['fixed', 1]);
  });

  withProject("goes to the change before the base, and to a tree's base only once", async (p) => {
    commitNodeProject(p, { test: gateThat(p, "read('motto.txt') || setInterval(() => 0, 99)") });
    await p.run(0);
    p.script({ builder: { write: { 'other.txt': 'x' }, until: 'recalled' } });
    const { done } = p.start(p.runArgs());
    await until(() => p.calls('builder').length > 1 && p.state('motto/2').gateRuns[0]?.endedAt, 'the base is known');
    p.release('recalled');
    assert.equal((await done).code, 0);
    assert.equal(p.state('motto/2').gateRuns[0]?.recalled, true);
  });
});

describe('what tools rewrite', () => {
  const shouts = (p: Project, ...files: string[]) =>
    gateThat(p, `${JSON.stringify(files)}.every((it) => !read(it) || !fs.writeFileSync(it, read(it).toUpperCase()))`);

  withProject("is kept for the change's own files, if it is the formatter", async (p) => {
    await p.run(0, '--format-cmd', shouts(p, 'motto.txt', 'notes.txt'));
    assert.deepEqual([p.read('motto.txt'), p.read('notes.txt')], ['SLOW\n', 'one\ntwo\nthree\n']);
    assert.match(p.calls('critic')[0]?.prompt ?? '', /\+SLOW/);
  });

  withProject('is reviewed and lands, unless a gate rewrites it on the base too', async (p) => {
    await p.run(0, '--build-cmd', shouts(p, 'motto.txt', 'notes.txt'));
    assert.deepEqual([p.read('motto.txt'), p.read('notes.txt')], ['SLOW\n', 'one\ntwo\nthree\n']);
    assert.match(p.calls().at(-1)?.prompt ?? '', /\+SLOW/);
  });
});

describe('an edited proof', () => {
  const check = "assert.match(fs.readFileSync('motto.txt', 'utf8'), /steady/);";
  const proved = objects(fault('A', { proof: { path: 'proof.test.js', content: testsOf({ steady: check }) } }));

  withProject('lands if it still fails where it was reproduced, and is put back if it does not', async (p) => {
    commitNodeProject(p);
    const tidy = testsOf({ 'has a steady motto': check });
    const fixer: Turn[] = [
      { write: { 'proof.test.js': testsOf({ steady: '' }) } },
      { write: { 'proof.test.js': tidy, 'motto.txt': 'steady\n' } },
    ];
    p.script({
      critic: proved,
      fixer,
      verifier: [disputes, { say: { verdict: 'APPROVE' }, each: { status: 'resolved' } }],
    });
    await p.run(0);
    const [first] = p.state().tracks[0]?.revisions.filter(({ kind }) => kind === 'fix') ?? [];
    assert.match(p.git('show', `${first?.commit ?? ''}:proof.test.js`), /assert.match/);
    assert.equal(p.read('proof.test.js'), tidy);
  });
});

describe("a commit hook's complaint", () => {
  const hook = '#!/bin/sh\nif git diff --cached | grep -q slow; then echo "too slow"; exit 1; fi\n';

  onlyOn(
    POSIX,
    withProject('goes to the fixer, whose commit the user must accept in turn', async (p) => {
      p.write('.git/hooks/pre-commit', hook, 0o755);
      p.script({ fixer: { write: { 'motto.txt': 'steady\n' } } });
      await p.run(0, '--no-merge');
      assert.match((await p.cli(1, ['accept'])).stdout, /accept it again[^]*too slow/);
      assert.ok(!p.has('motto.txt'));
      await p.cli(0, ['accept']);
      assert.equal(p.read('motto.txt'), 'steady\n');
    }),
  );

  onlyOn(
    POSIX,
    withProject('does so only once', async (p) => {
      p.write('.git/hooks/pre-commit', hook, 0o755);
      await p.run(1);
      assert.deepEqual([p.final().obstacle?.code, p.calls('fixer').length], ['HOOK_FAILED', 1]);
    }),
  );
});
