import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { labelOf } from '../../../src/model/test-results.js';
import { inheritedEnvironment } from '../../../src/process/environment.js';
import { platform } from '../../../src/process/platform.js';
import { withResults, type Request } from '../../../src/project/results.js';
import { lineToRunners } from '../../../src/project/results/line.js';
import { INSTALL_MS, npmPackages, toolEnvironment, type Tool } from '../../support/toolchains.js';
import { reader, scratchFolders, writeFiles, type Files } from '../../unit/project/support/files.js';

/** A project with one passing, one skipped and one failing test in `mixed`, and one passing test in `fine`. */
interface Sample {
  line: string;
  tool?: Tool;
  files: Files;
  mixed: string;
  fine: string;
  /** The tests of `mixed` by status, and the line at which the failing one fails. */
  expected: { passed: string; skipped: string; failed: string; line: number };
  /** What the runner prints of the failure when left to itself. */
  prints: RegExp;
}

function javascript(script: string, prelude = ''): Sample {
  const mixed = `${prelude}\ndescribe('cart', () => {\n  it('adds', () => {});\n  it.skip('waits', () => {});\n  it('sums', () => {\n    throw new Error('wrong sum');\n  });\n});\n`;
  const type = prelude ? 'module' : undefined;
  return {
    line: 'npm test',
    files: {
      'package.json': JSON.stringify({ type, scripts: { test: script } }),
      'test/my cart.test.js': mixed,
      'test/fine.test.js': `${prelude}\nit('is fine', () => {});\n`,
    },
    mixed: 'test/my cart.test.js',
    fine: 'test/fine.test.js',
    expected: { passed: 'cart > adds', skipped: 'cart > waits', failed: 'cart > sums', line: 6 },
    prints: /wrong sum/,
  };
}

const python = (line: string): Sample => ({
  line,
  tool: 'python',
  files: {
    Makefile: 'test:\n\tPYTHONPATH=. pytest -x tests\n',
    'tests/test_cart.py':
      'import pytest\ndef test_sums():\n    assert 1 == 2, "wrong sum"\ndef test_adds(): pass\n@pytest.mark.skip\ndef test_waits(): pass\n',
    'tests/test_fine.py': 'def test_fine(): pass\n',
  },
  mixed: 'tests/test_cart.py',
  fine: 'tests/test_fine.py',
  expected: { passed: 'test_adds', skipped: 'test_waits', failed: 'test_sums', line: 3 },
  prints: /wrong sum/,
});

const NODE_TEST = "import { describe, it } from 'node:test';";

const SAMPLES: Record<string, Sample> = {
  'node:test': javascript('node --test --test-reporter=spec test/', NODE_TEST),
  Jest: javascript('NODE_OPTIONS=--no-deprecation jest --ci test'),
  Vitest: javascript('vitest run', "import { describe, it } from 'vitest';"),
  Mocha: javascript('mocha --no-warnings --reporter dot test'),
  'pytest behind make': python('make test'),
  Go: {
    line: 'go vet ./... && go test ./...',
    tool: 'go',
    files: {
      'go.mod': 'module example.com/shop\n\ngo 1.21\n',
      'cart/cart_test.go':
        'package cart\nimport "testing"\nfunc TestAdds(t *testing.T) {}\nfunc TestWaits(t *testing.T) { t.Skip() }\nfunc TestSums(t *testing.T) {\n\tt.Run("two", func(t *testing.T) { t.Error("wrong sum") })\n}\n',
      'cart/fine_test.go': 'package cart\nimport "testing"\nfunc TestFine(t *testing.T) {}\n',
    },
    mixed: 'cart/cart_test.go',
    fine: 'cart/fine_test.go',
    expected: { passed: 'TestAdds', skipped: 'TestWaits', failed: 'TestSums/two', line: 6 },
    prints: /wrong sum[^]*FAIL\texample.com\/shop\/cart/,
  },
  Cargo: {
    line: 'cargo test -q',
    tool: 'cargo',
    files: {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'mod cart;\n',
      'src/cart.rs':
        '#[cfg(test)]\nmod tests {\n#[test]\nfn adds() {}\n#[test]\n#[ignore]\nfn waits() {}\n#[test]\nfn sums() {\npanic!("wrong sum");\n}\n}\n',
      'tests/fine.rs': '#[test]\nfn is_fine() {}\n',
    },
    mixed: 'src/cart.rs',
    fine: 'tests/fine.rs',
    expected: { passed: 'cart::tests::adds', skipped: 'cart::tests::waits', failed: 'cart::tests::sums', line: 10 },
    prints: /wrong sum/,
  },
};

describe('results by test', () => {
  const scratch = scratchFolders();

  async function projectOf({ files, tool }: Pick<Sample, 'files' | 'tool'>) {
    const worktree = join(scratch(), 'my project');
    writeFiles(worktree, files);
    if ('package.json' in files) {
      const packages = await npmPackages('jest@29.7.0', 'mocha@11.7.4', 'vitest@3.2.4');
      symlinkSync(join(packages, 'node_modules'), join(worktree, 'node_modules'), 'junction');
    }
    const env = { ...inheritedEnvironment(), ...(await toolEnvironment(tool)) };
    const trackedFiles = () => Promise.resolve(Object.keys(files));
    const xmlFiles = () => Promise.resolve(['report.xml']);
    const run = (line: string, more?: Partial<Request>) =>
      withResults({ worktree, env, trackedFiles, xmlFiles, ...more }, async (hooks) => {
        const options = {
          cwd: worktree,
          env: { ...env, ...hooks },
          extendEnv: false,
          all: true,
          reject: false,
        } as const;
        const { failed, all } = await execa(line, { ...options, shell: platform.shellFor(line) });
        return { failed, output: all };
      });
    return { run, write: (more: Files) => writeFiles(worktree, more) };
  }

  for (const [name, sample] of Object.entries(SAMPLES)) {
    it(`come from ${name}: all tests, some files, and a file that does not load`, async () => {
      const { line, mixed, fine, expected } = sample;
      const { run, write } = await projectOf(sample);

      const whole = await run(`${line} && echo the rest ran`, { keepGoing: true });
      assert.match(whole.output, sample.prints);
      assert.match(whole.output, /the rest ran/);
      const own = whole.tests?.filter(({ file }) => file === mixed) ?? [];
      const failure = own.find(({ status }) => status === 'failed');
      assert.deepEqual({ ...Object.fromEntries(own.map((it) => [it.status, it.name])), line: failure?.line }, expected);
      assert.match(failure?.message ?? '', /wrong sum/);
      assert.deepEqual([whole.tests?.length, whole.unexplained], [4, false]);

      const narrowed = (await lineToRunners(line, reader(sample.files))) ?? 'false';
      const some = await run(narrowed, { only: [fine] });
      assert.deepEqual(
        some.tests?.map(({ file, status }) => [file, status]),
        [[fine, 'passed']],
        some.output,
      );

      write({ [fine]: `${sample.files[fine] ?? ''}\n)(` });
      const broken = await run(narrowed);
      assert.ok(broken.failed || narrowed.startsWith('make'));
      assert.ok(
        broken.tests?.some(({ status }) => status === 'broken'),
        broken.output,
      );
    }).timeout(INSTALL_MS);
  }

  it('come from JUnit XML when pytest does not load the plugin', async () => {
    const sample = python('PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest');
    const { tests, hooked, failed } = await (await projectOf(sample)).run(sample.line);
    assert.deepEqual([hooked, failed, tests?.length], [false, true, 4]);
    const failure = tests?.find(({ status }) => status === 'failed');
    assert.deepEqual([failure?.file, failure?.line], [sample.mixed, 3]);
  }).timeout(INSTALL_MS);

  it('come from the JUnit XML that any runner leaves, and find the file of a class', async () => {
    const file = 'src/test/java/com/shop/CartTest.java';
    const xml = `<?xml version="1.0"?><testsuites><testsuite name="all"><testsuite name="cart">
      <testcase classname="com.shop.CartTest$Sums" name="1 &lt; 2&#33;"><failure message="wrong"><![CDATA[at x(CartTest.java:7)]]></failure></testcase>
      <testcase classname="com.shop.CartTest" name="007"/><testcase name="waits"><skipped/></testcase>
      </testsuite></testsuite></testsuites>`;
    const { run } = await projectOf({ files: { [file]: '', draft: xml } });
    const { tests = [] } = await run('cp draft report.xml');
    assert.deepEqual(
      tests.map((test) => [labelOf(test), test.status, test.line]),
      [
        [`${file} > com.shop.CartTest$Sums > 1 < 2!`, 'failed', 7],
        [`${file} > com.shop.CartTest > 007`, 'passed', undefined],
        ['waits', 'skipped', undefined],
      ],
    );
  });

  it("leave out a runner that the project's own tests start", async () => {
    const starts = "require('node:child_process').spawnSync(process.execPath, ['--test', 'inner.js'], { env })";
    const files = {
      'a.test.js': `const { NODE_TEST_CONTEXT, ...env } = process.env;\nrequire('node:test')('outer', () => { ${starts}; });`,
      'inner.js': "require('node:test')('inner', () => { throw new Error(); });",
    };
    const { tests } = await (await projectOf({ files })).run('node --test');
    assert.deepEqual(tests?.map(labelOf), ['a.test.js > outer']);
  });

  it('name an error of Vitest that belongs to no test', async () => {
    const sample = javascript('vitest run');
    const stray =
      "import { it } from 'vitest';\nit('a', async () => { Promise.reject(new Error('stray')); await new Promise(setImmediate); });";
    const { run } = await projectOf({
      files: { 'package.json': sample.files['package.json'] ?? '', 'a.test.js': stray },
    });
    const { tests } = await run('npm test', { keepGoing: true });
    assert.deepEqual(tests?.at(-1)?.message, 'stray');
  }).timeout(INSTALL_MS);
});
