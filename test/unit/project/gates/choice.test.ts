import assert from 'node:assert/strict';
import fc from 'fast-check';
import { detectGates } from '../../../../src/project/detect.js';
import type { GivenGate } from '../../../../src/project/gates/given.js';
import { PYTHON } from '../../../../src/project/python.js';
import { sourceOf } from '../support/files.js';
import { detect, gatesOf, installedPrograms, job, scripts, skippedOf, workflow } from './support.js';

const given = (name: string, line: string, forAll?: 'test' | 'build'): GivenGate => ({
  name,
  line,
  source: 'flag',
  forAll,
});
const CHAINED = scripts({ test: 'npm run lint && jest', lint: 'eslint .', typecheck: 'tsc --noEmit' });

describe('the choice of gates', () => {
  const install = installedPrograms();

  it('runs no check twice, unless the other may pass over it', async () => {
    assert.deepEqual(await gatesOf(CHAINED), ['test: npm test', 'typecheck: npm run typecheck']);
    const inCi = workflow({ a: job(['npx eslint .', 'npx jest --ci']), b: job(['npm run lint', 'npm run typecheck']) });
    assert.deepEqual(await gatesOf({ ...CHAINED, ...inCi }), [
      'eslint: npx eslint .',
      'test: npx jest --ci',
      'typecheck: npm run typecheck',
    ]);
    const lax = scripts({ test: 'npm run lint; jest', lint: 'eslint .' });
    assert.deepEqual(await gatesOf(lax), ['test: npm test', 'lint: npm run lint']);
  });

  it("infers checks from tools' settings, unless CI says which count", async () => {
    install('ruff');
    const python = { 'pyproject.toml': '[tool.pytest.ini_options]\n[tool.ruff.format]\n[tool.mypy]\n' };
    assert.deepEqual(await gatesOf(python), [
      `test: ${PYTHON} -m pytest`,
      'ruff: ruff check .',
      'format: ruff format --check .',
    ]);
    assert.deepEqual(await skippedOf(python), ['mypy needs mypy, which is not installed']);
    assert.deepEqual(await gatesOf({ ...python, ...workflow({ ci: job(['pytest -q']) }) }), ['test: pytest -q']);
    const node = { ...scripts({}, { devDependencies: { typescript: '5' } }), 'tsconfig.json': '', '.prettierrc': '' };
    assert.deepEqual(await gatesOf(node), ['typecheck: npx --no -- tsc --noEmit']);
  });

  it('runs in a workspace only the scripts that its packages have', async () => {
    const files = {
      ...scripts({}, { workspaces: ['packages/*'] }),
      'packages/a/package.json': '{"scripts":{"lint":"x"}}',
    };
    assert.deepEqual(await gatesOf(files), ['lint: npm run --workspaces --if-present lint']);
  });

  it('adds, replaces and removes gates by name, and keeps a check that a replaced gate made', async () => {
    assert.deepEqual(
      await gatesOf(CHAINED, [
        given('test', 'jest a', 'test'),
        given('typecheck', ''),
        given('spelling', 'x'),
        given('spelling', 'y'),
      ]),
      ['test: jest a', 'lint: npm run lint', 'spelling: y'],
    );
    const twoLanguages = { ...scripts({ test: 'jest' }), 'go.mod': '' };
    assert.deepEqual(await gatesOf(twoLanguages, [given('test', 'make it', 'test'), given('build', '', 'build')]), [
      'test: make it',
    ]);
    assert.deepEqual(
      (await detect({}, [given('unit', 'pytest'), given('a', 'b')])).gates.map(({ kind }) => kind),
      ['test', 'check'],
    );
  });

  it('lets work under review bring a gate, but not take one away', async () => {
    const { gates } = await detectGates([sourceOf(scripts({ test: 'jest' })), sourceOf(scripts({ lint: 'xo' }))]);
    assert.deepEqual(
      gates.map(({ name }) => name),
      ['test', 'lint'],
    );
  });

  it('notes a manifest with no gate, unless the user wants none', async () => {
    assert.ok((await detect(scripts({}))).foundNoGate);
    assert.ok(!(await detect(scripts({}), [given('test', '', 'test')])).foundNoGate);
    assert.ok(!(await detect({ 'notes.txt': '' })).foundNoGate);
  });

  it("finds the formatter: the project's script, else the writing form of its format check", async () => {
    install('cargo', 'cargo-fmt');
    const formatterOf = async (files: Record<string, string>) => (await detect(files)).formatCmd;
    assert.equal(await formatterOf(scripts({ format: 'prettier --write .' })), 'npm run format');
    assert.equal(await formatterOf(scripts({ format: 'prettier --check .' })), undefined);
    assert.equal(
      await formatterOf(scripts({ lint: 'eslint . && prettier --check src' })),
      'npx --no -- prettier src --write',
    );
    assert.equal(await formatterOf({ 'Cargo.toml': '', 'rustfmt.toml': '' }), 'cargo fmt --all');
    assert.equal(await formatterOf({ 'Cargo.toml': '' }), undefined);
  });

  it('gives gates with names of their own, each after those that it needs, whatever the files hold', async () => {
    const word = fc.constantFrom(
      'npm',
      'run',
      'test',
      'build',
      'make',
      'tox',
      'cd',
      '..',
      '&&',
      '\n',
      "'",
      '${{',
      '}}',
      '$(',
      'if',
      'a',
    );
    const line = fc.array(word).map((words) => words.join(' '));
    const name = fc.constantFrom(
      'package.json',
      'Makefile',
      'tox.ini',
      'pyproject.toml',
      '.gitlab-ci.yml',
      '.pre-commit-config.yaml',
      'composer.json',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.dictionary(name, fc.oneof(fc.string(), fc.json())),
        fc.array(line, { maxLength: 4 }),
        async (files, steps) => {
          const { gates } = await detect({ ...files, ...workflow({ ci: job(steps) }) });
          const names = gates.map((gate) => gate.name);
          assert.equal(new Set(names).size, names.length);
          for (const [at, { needs = [] }] of gates.entries())
            assert.ok(needs.every((it) => names.slice(0, at).includes(it)));
        },
      ),
      { seed: 3, numRuns: 50 },
    );
  });
});
