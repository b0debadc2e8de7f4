import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { FileChange } from '../../../src/model/change.js';
import { labelOf, type Test } from '../../../src/model/test-results.js';
import { ignoredFilesOf } from '../../../src/project/ignored-files.js';
import { removedTests } from '../../../src/project/removed-tests.js';
import { isLoneRunner, lineToRunners } from '../../../src/project/results/line.js';
import { splitChange } from '../../../src/project/test-change.js';
import { reader } from './support/files.js';

const scripts = (all: object, folder = '') => reader({ [`${folder}package.json`]: JSON.stringify({ scripts: all }) });

describe('the line to the runners', () => {
  const inScript = (line: string) => `(PATH="$PWD/node_modules/.bin:$PATH"; ${line})`;

  it('keeps what the tests may need, whether it fails or not, and leaves out checks and what follows', async () => {
    const read = scripts({ pretest: 'tsc', test: 'eslint . && npm run unit && npm run size', unit: 'jest --ci' });
    assert.equal(await lineToRunners('npm test', read), inScript('tsc; npm run unit'));
    assert.equal(await lineToRunners('npm run unit', read), 'npm run unit');
    assert.equal(await lineToRunners('go vet ./... && go test ./...', read), 'go test ./...');
    assert.equal(await lineToRunners('echo "a && b" && pytest', read), 'echo "a && b"; pytest');
  });

  it('follows a change of folder', async () => {
    const read = scripts({ test: 'prettier --check . && mocha' }, 'web/');
    assert.equal(await lineToRunners('cd ./web && npm test', read), `cd ./web; ${inScript('mocha')}`);
  });

  it('is absent where no known runner is in sight', async () => {
    for (const line of ['./test.sh', 'make test', 'npm run loop', 'npm run constructor', 'cat jest.config.js', ''])
      assert.equal(await lineToRunners(line, scripts({ loop: 'npm run loop' })), undefined, line);
  });
});

describe('a lone runner', () => {
  it('is one program with nothing after it', async () => {
    const read = scripts({ test: 'ava', all: 'ava && tsc' });
    const lines = [
      'npm test',
      'cd a && phpunit',
      'npm run all',
      'make test',
      'sh test.sh',
      './gradlew test',
      'ava; tsc',
    ];
    const lone = await Promise.all(lines.map((line) => isLoneRunner(line, read)));
    assert.deepEqual(lone, [true, true, false, false, false, false, false]);
  });
});

describe('removed tests', () => {
  const test = (file: string, name: string, status: Test['status'] = 'passed'): Test => ({ file, name, status });
  const edits = (...paths: string[]) =>
    paths.map((path): FileChange => ({ path, status: 'modified', kind: 'text', patch: '' }));
  const removed = (before: Test[], after: Test[], changes: FileChange[]) =>
    removedTests(before, after, changes).map(labelOf);

  it('are those that are gone or skipped', () => {
    const after = [test('a', 'two', 'skipped'), test('a', 'new')];
    assert.deepEqual(removed([test('a', 'two'), test('b', 'one')], after, edits('a')), ['a > two', 'b > one']);
  });

  it('are not those that were renamed, or whose name changes by itself', () => {
    const before = [test('a', 'one'), test('b', 'at 12:00')];
    assert.deepEqual(removed(before, [test('c', 'first'), test('b', 'at 12:01')], edits('a', 'c')), []);
  });

  it('are none when tests only move, and at least as many as the count fell by', () => {
    const tests = fc.array(
      fc.tuple(fc.constantFrom('a', 'b'), fc.constantFrom('x', 'y', 'z')).map((it) => test(...it)),
    );
    fc.assert(
      fc.property(tests, tests, (before, after) => {
        const moved = before.map(({ name }) => test('elsewhere', name));
        assert.deepEqual(removed(before, moved, []), []);
        assert.ok(removed(before, after, edits('a')).length >= before.length - after.length);
      }),
      { seed: 12, numRuns: 200 },
    );
  });
});

describe('the ignored files that a gate may miss', () => {
  const ignored = ['node_modules/', 'dist/', 'debug.log', '.env', 'certs/', 'config/local [1].json'];

  it('are neither dependencies nor output, nor copied already', () => {
    assert.deepEqual(ignoredFilesOf(ignored, ['.env'], ''), ['certs/**', 'config/local \\[1\\].json']);
  });

  it('are those that the gate names, if it names any', () => {
    assert.deepEqual(ignoredFilesOf(ignored, [], 'ENOENT: open .env'), ['.env']);
  });
});

describe('a change split into tests and source', () => {
  const change = (path: string, lines: string): FileChange => ({
    path,
    status: 'modified',
    kind: 'text',
    patch: `diff --git a/${path} b/${path}\n@@ -1 +1 @@\n${lines}\n`,
  });
  const tests = (...names: string[]) => names.map((name) => `it('${name}', () => assert(${name}()));\n`).join('');
  const split = (source: FileChange) =>
    splitChange(
      [source, change('a.test.js', '+it()'), change('package.json', '+{}'), change('data.json', '+{}')],
      reader({ 'a.test.js': tests('old') }),
      reader({ 'a.test.js': tests('old', 'fresh') }),
    );

  it('keeps the tests and the settings of tools, and knows which tests are new', async () => {
    const { kept, names, addsTests, hunks } = (await split(change('a.js', ' one\n-two\n+three'))) ?? {};
    assert.deepEqual(
      [kept, names, addsTests, hunks],
      [['a.test.js', 'package.json'], ['fresh'], true, [{ file: 'a.js', index: 0, line: 2 }]],
    );
  });

  it('is nothing if the source only gains comments', async () => {
    assert.equal(await split(change('a.js', '+// Why.\n+\n+/** How. */')), undefined);
  });

  it("joins a Rust file's old source to its new tests", async () => {
    const module = '\n#[cfg(test)]\nmod tests {\n#[test]\nfn works() { assert!(f()); }\n}\n';
    const [before, after] = ['fn f() -> bool { false }\n', 'fn f() -> bool { true }\n'];
    const changes = [change('src/lib.rs', `-${before}+${after}`)];
    const found = await splitChange(
      changes,
      reader({ 'src/lib.rs': before }),
      reader({ 'src/lib.rs': after + module }),
    );
    assert.deepEqual(found?.spliced, [{ path: 'src/lib.rs', content: before + module }]);
  });
});
