import assert from 'node:assert/strict';
import fc from 'fast-check';
import { detectGates } from '../../../src/project/detect.js';
import { PYTHON } from '../../../src/project/python.js';
import { INSTALL_MS, toolEnvironment } from '../../support/toolchains.js';
import { type Files, reader, temporaryVariables } from '../../unit/project/support/files.js';

const detect = (files: Files) => detectGates(Object.keys(files), reader(files));
const scripts = (all: Files, rest = {}) => ({ 'package.json': JSON.stringify({ scripts: all, ...rest }) });
const PYTEST = `${PYTHON} -m pytest`;

const CASES: [what: string, files: Files, test?: string, build?: string][] = [
  ['npm', scripts({ build: 'tsc', test: 'node --test' }), 'npm test', 'npm run build'],
  ['a manifest with a BOM', { 'package.json': '\uFEFF{"scripts":{"test":"jest"}}\r\n' }, 'npm test'],
  ["npm's placeholder", scripts({ test: 'echo "Error: no test specified" && exit 1' })],
  ['a script that prints first', scripts({ test: 'echo go && jest' }), 'npm test'],
  ['pnpm', { ...scripts({ test: 'jest' }), 'pnpm-lock.yaml': '' }, 'pnpm test'],
  ['yarn', { ...scripts({ test: 'jest', typecheck: 'tsc' }), 'yarn.lock': '' }, 'yarn test', 'yarn run typecheck'],
  [
    'a declared manager',
    { ...scripts({ test: 'jest' }, { packageManager: 'yarn@4.1.0' }), 'package-lock.json': '' },
    'yarn test',
  ],
  ['Vitest, which would watch', scripts({ test: 'vitest' }), 'npm test -- --run'],
  ['Vitest, run once', scripts({ test: 'vitest run' }), 'npm test'],
  ['Jest, watching', { ...scripts({ test: 'jest --watchAll' }), 'yarn.lock': '' }, 'yarn test --watchAll=false'],
  ['react-scripts', scripts({ test: 'react-scripts test' }), 'npm test -- --watchAll=false'],
  ['watchers', scripts({ build: 'tsc -w', test: 'mocha --watch', 'test:ci': 'mocha' }), 'npm run test:ci'],
  [
    'a pnpm monorepo',
    { ...scripts({}), 'pnpm-workspace.yaml': 'packages: [a]' },
    'pnpm -r --if-present run test',
    'pnpm -r --if-present run build',
  ],
  ["pnpm's settings alone", { ...scripts({}), 'pnpm-workspace.yaml': 'onlyBuiltDependencies: []' }],
  ['Cargo', { 'Cargo.toml': '[package]' }, 'cargo test', 'cargo build'],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '[package]\n[workspace]\n' },
    'cargo test --workspace',
    'cargo build --workspace',
  ],
  ['Go, beside a Makefile', { 'go.mod': '', Makefile: 'test:\n\tdocker run x' }, 'go test ./...', 'go build ./...'],
  [
    'a Go workspace',
    { 'go.work': 'use (\r\n\t./a\r\n\t./b // c\r\n)\r\n' },
    'go test ./a/... ./b/...',
    'go build ./a/... ./b/...',
  ],
  ['pytest in pyproject.toml', { 'pyproject.toml': '[tool.pytest.ini_options]' }, PYTEST],
  ['pytest in requirements', { 'requirements-dev.txt': 'pytest==8' }, PYTEST],
  ['Python with tests', { 'setup.py': '', tests: '' }, PYTEST],
  ['Python without tests', { 'pyproject.toml': '[project]' }],
  ['Django', { 'requirements.txt': 'django', 'manage.py': '', tests: '' }],
  ['Make', { Makefile: 'CC := cc\nall: app\ncheck: all\n\t./t' }, 'make check', 'make all'],
  ['a Makefile that makes a file', { Makefile: 'app: a.c\n\tcc a.c' }, undefined, 'make'],
  ['a Makefile that starts with a task', { Makefile: 'deploy:\n\tscp a b:\nTEST = a:b\ntest:\n\t./t' }, 'make test'],
  ['two languages', { ...scripts({ test: 'jest' }), 'Cargo.toml': '' }, 'npm test && cargo test', 'cargo build'],
];

describe('detectGates', () => {
  const setVariables = temporaryVariables();

  for (const [what, files, test, build] of CASES)
    it(`knows ${what}`, async () =>
      assert.deepEqual({ test: undefined, build: undefined, ...(await detect(files)) }, { test, build }));

  it('uses uv and Poetry only where the user has them', async () => {
    const gatesWith = async (lock: string) => (await detect({ 'pytest.ini': '', [lock]: '' })).test;
    setVariables(await toolEnvironment('python'));
    assert.equal(await gatesWith('uv.lock'), 'uv run --no-sync python -m pytest');
    assert.equal(await gatesWith('poetry.lock'), 'poetry run python -m pytest');
    setVariables({ PATH: '' });
    assert.equal(await gatesWith('uv.lock'), PYTEST);
  }).timeout(INSTALL_MS);

  it('reads only files that exist, each once, and survives whatever they hold', async () => {
    const name = fc.constantFrom('package.json', 'Makefile', 'Cargo.toml', 'go.work', 'pyproject.toml', 'README.md');
    await fc.assert(
      fc.asyncProperty(fc.dictionary(name, fc.oneof(fc.string(), fc.json())), async (files) => {
        const unread = new Set(Object.keys(files).filter((path) => path !== 'README.md'));
        await detectGates(Object.keys(files), (path) => {
          assert.ok(unread.delete(path), path);
          return reader(files)(path);
        });
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});
