import assert from 'node:assert/strict';
import { join } from 'node:path';
import { examinationOf, untriedIn } from '../../src/model/examination.js';
import { trackOf } from '../../src/model/state.js';
import { ADDS, commitNodeProject, rolesIn, testsOf } from '../support/node-project.js';
import { approves, fault, objects, until, withProject, type Project } from '../support/project.js';
import { INSTALL_MS, npmPackages, toolEnvironment, type Tool } from '../support/toolchains.js';

/** A change that mends `sum`, with a test of that, and alters `half`, with none. */
interface Sample {
  line: (bin: string) => string;
  tool?: Tool;
  before: Record<string, string>;
  after: Record<string, string>;
  proving: string;
  untested: string;
}

const javascript = (line: Sample['line'], prelude = ''): Sample => ({
  line,
  before: {
    'package.json': '{}',
    'sum.js': 'module.exports = (a, b) => a - b;\n',
    'half.js': 'module.exports = (a) => a / 2;\n',
  },
  after: {
    'sum.js': 'module.exports = (a, b) => a + b;\n',
    'half.js': 'module.exports = (a) => a / 3;\n',
    'test/sum.test.js': `${prelude}it('sums', () => require('node:assert').equal(require('../sum.js')(1, 1), 2));\nit('idles', () => {});\n`,
  },
  proving: 'sums',
  untested: 'half.js',
});

const rust = (sum: string, half: number, tests: string) =>
  `pub fn sum(a: i32, b: i32) -> i32 { a ${sum} b }${'\n'.repeat(9)}pub fn half(a: i32) -> i32 { a / ${half} }${'\n'.repeat(9)}#[cfg(test)]\nmod tests {\n#[test]\nfn idles() {}\n${tests}}\n`;

/** It knows nothing of the hooks, and only leaves its XML. */
const JUNIT_RUNNER = `const fs = require('node:fs');
const cases = [];
globalThis.it = (name, body) => {
  let failure = '';
  try { body(); } catch { failure = '<failure/>'; process.exitCode = 1; }
  cases.push('<testcase file="test/sum.test.js" name="' + name + '">' + failure + '</testcase>');
};
require('./test/sum.test.js');
fs.writeFileSync('report.xml', '<testsuite>' + cases.join('') + '</testsuite>');
`;
const junit = javascript(() => 'node runner.js');

const SAMPLES: Record<string, Sample> = {
  'node:test': javascript(() => 'node --test', "const { it } = require('node:test');\n"),
  Jest: javascript((bin) => `"${join(bin, 'jest')}"`),
  Vitest: javascript((bin) => `"${join(bin, 'vitest')}" run --globals`),
  Mocha: javascript((bin) => `"${join(bin, 'mocha')}"`),
  'JUnit XML': { ...junit, before: { ...junit.before, 'runner.js': JUNIT_RUNNER } },
  pytest: {
    line: () => 'python -m pytest',
    tool: 'python',
    before: { 'shop/__init__.py': '', 'half.py': 'HALF = 2\n' },
    after: {
      'shop/__init__.py': 'def add(a, b):\n    return a + b\n',
      'half.py': 'HALF = 3\n',
      'test_add.py': 'from shop import add\ndef test_adds():\n    assert add(1, 1) == 2\n',
    },
    proving: 'test_adds',
    untested: 'half.py',
  },
  Go: {
    line: () => 'go test ./...',
    tool: 'go',
    before: {
      'go.mod': 'module shop\n\ngo 1.21\n',
      'sum.go': 'package shop\nfunc Sum(a, b int) int { return a - b }\n',
      'half.go': 'package shop\nconst Half = 2\n',
    },
    after: {
      'sum.go': 'package shop\nfunc Sum(a, b int) int { return a + b }\n',
      'half.go': 'package shop\nconst Half = 3\n',
      'sum_test.go': 'package shop\nimport "testing"\nfunc TestSums(t *testing.T) { if Sum(1, 1) != 2 { t.Fail() } }\n',
    },
    proving: 'TestSums',
    untested: 'half.go',
  },
  Cargo: {
    line: () => 'cargo test --lib',
    tool: 'cargo',
    before: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': rust('-', 2, ''),
    },
    after: { 'src/lib.rs': rust('+', 3, '#[test]\nfn sums() { assert_eq!(super::sum(1, 1), 2); }\n') },
    proving: 'tests::sums',
    untested: 'src/lib.rs',
  },
};

/** Holds an agent that waits for `tried` until every hunk has been taken out. */
async function runUntilHunksAreTried(p: Project, args: string[], env?: Project['env']): Promise<void> {
  const { done, child } = p.start(p.runArgs(...args), env);
  const areTried = () => {
    const main = p.calls().length > 0 ? trackOf(p.state()) : undefined;
    const examination = main && examinationOf(main);
    return child.exitCode !== null || (examination && untriedIn(examination).length === 0);
  };
  await until(areTried, 'every hunk has been tried', 180);
  p.release('tried');
  const { code, output } = await done;
  assert.equal(code, 0, output);
}

describe('the tests are tested', () => {
  for (const [name, { line, tool, before, after, proving, untested }] of Object.entries(SAMPLES)) {
    withProject(`with ${name}: which prove the change, and which hunk none needs`, async (p) => {
      const bin = join(await npmPackages('jest@29.7.0', 'mocha@11.7.4', 'vitest@3.2.4'), 'node_modules', '.bin');
      p.commit(before);
      p.script({ builder: { write: after }, critic: { ...approves, until: 'tried' } });
      await runUntilHunksAreTried(p, ['--test-cmd', line(bin), '--setup-cmd', ''], await toolEnvironment(tool));
      const final = p.final();
      assert.deepEqual(
        [final.proving_tests.map((test) => test.name), final.untested.map(({ file }) => file), final.untried],
        [[proving], [untested], []],
      );
    }).timeout(INSTALL_MS);
  }

  const LOOSE = 'module.exports = (a, b) => Number(a) + Number(b);\n';
  const hollow = { 'add.js': LOOSE, 'text.test.js': testsOf({ 'adds text': 'assert.equal(add(1, 1), 2);' }) };
  const findingsOf = (p: Project) => p.final().findings.map(({ file, status }) => [file, status]);

  withProject('and those that pass without the change block it, until one needs it', async (p) => {
    commitNodeProject(p);
    const real = testsOf({ 'adds text': "assert.equal(add('1', '1'), 2);" });
    p.script({
      builder: { write: hollow },
      fixer: [{ write: { 'motto.txt': 'x' } }, { write: { 'text.test.js': real } }],
    });
    await p.run(0);
    assert.deepEqual([findingsOf(p), p.final().loops], [[['text.test.js', 'resolved']], 2]);
  });

  withProject('but in a refactoring that is only a note', async (p) => {
    commitNodeProject(p);
    p.script({ builder: { write: hollow, say: { behaviour: 'unchanged' } } });
    await p.run(0, '--no-merge');
    assert.deepEqual(findingsOf(p), [['text.test.js', 'note']]);
    p.script({
      builder: { write: { 'add.js': LOOSE, 'add.test.js': testsOf({ adds: `${ADDS.adds} assert.ok(add);` }) } },
    });
    await p.run(0);
    assert.deepEqual([findingsOf(p), rolesIn(p).length], [[['add.test.js', 'note']], 4]);
  });

  withProject('while the fixer thinks too, and the verifier hears of the hunks that no test needs', async (p) => {
    const { before, after } = SAMPLES['node:test'] ?? junit;
    p.commit(before);
    p.script({
      builder: { write: after },
      critic: objects(fault('A')),
      fixer: { write: { 'motto.txt': 'x' }, until: 'tried' },
    });
    await runUntilHunksAreTried(p, ['--test-cmd', 'node --test']);
    assert.match(p.calls('verifier')[0]?.prompt ?? '', /Hunks that no test needs[^]*\nhalf\.js:1\n/);
  });

  withProject('without keeping a verdict waiting for a hunk', async (p) => {
    const waits = testsOf({
      'needs half': "if (require('./half.js') !== 3 && add('1', '1') === 2) setInterval(() => 0, 99);",
    });
    commitNodeProject(p, {}, { 'half.js': 'module.exports = 2;\n', 'half.test.js': waits });
    const real = testsOf({ 'adds text': "assert.equal(add('1', '1'), 2);" });
    const write = { 'add.js': LOOSE, 'half.js': 'module.exports = 3;\n', 'text.test.js': real };
    p.script({ builder: { write }, critic: { ...approves, until: 'one-tried' } });
    const { done } = p.start(p.runArgs());
    await until(
      () => p.calls().length > 0 && p.state().tracks[0]?.examinations[0]?.hunks[0]?.noticed,
      'one hunk is tried',
    );
    p.release('one-tried');
    assert.match((await done).stdout, /no time to try these hunks: half.js:1/);
  });
});
