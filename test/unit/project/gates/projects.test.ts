import assert from 'node:assert/strict';
import { PYTHON } from '../../../../src/project/python.js';
import type { Files } from '../support/files.js';
import { detect, scripts } from './support.js';

const PYTEST = `${PYTHON} -m pytest`;

const CASES: [what: string, files: Files, test?: string, build?: string][] = [
  ['npm', scripts({ build: 'tsc', test: 'node --test' }), 'npm test', 'npm run build'],
  ['a manifest with a BOM', { 'package.json': '\uFEFF{"scripts":{"test":"jest"}}\r\n' }, 'npm test'],
  ["npm's placeholder", scripts({ test: 'echo "Error: no test specified" && exit 1' })],
  ['a script that prints first', scripts({ test: 'echo go && jest' }), 'npm test'],
  ['pnpm', { ...scripts({ test: 'jest' }), 'pnpm-lock.yaml': '' }, 'pnpm test'],
  ['yarn', { ...scripts({ test: 'jest' }), 'yarn.lock': '' }, 'yarn test'],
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
  ['Django', { 'requirements.txt': 'django', 'manage.py': '', tests: '' }, `${PYTHON} manage.py test`],
  ['Make', { Makefile: 'CC := cc\nall: app\ncheck: all\n\t./t' }, 'make check', 'make all'],
  ['a Makefile that makes a file', { Makefile: 'app: a.c\n\tcc a.c' }, undefined, 'make'],
  ['a Makefile that starts with a task', { Makefile: 'deploy:\n\tscp a b:\nTEST = a:b\ntest:\n\t./t' }, 'make test'],
  ['two languages', { ...scripts({ test: 'jest' }), 'Cargo.toml': '' }, 'npm test && cargo test', 'cargo build'],
  ['Maven', { 'pom.xml': '' }, 'mvn --batch-mode verify'],
  ["Maven's wrapper", { 'pom.xml': '', mvnw: '' }, 'sh mvnw --batch-mode verify'],
  ['Gradle', { 'settings.gradle.kts': '', gradlew: '' }, 'sh gradlew --no-daemon check'],
  ['.NET', { 'App.csproj': '', 'All.sln': '' }, 'dotnet test ./All.sln --no-build', 'dotnet build ./All.sln'],
  ['RSpec', { Gemfile: '', 'spec/a_spec.rb': '' }, 'bundle exec rspec'],
  ['Rake', { Gemfile: '', Rakefile: 'Rake::TestTask.new' }, 'bundle exec rake test'],
  ['a Composer script', { 'composer.json': '{"scripts":{"test":["phpunit"]}}' }, 'composer run test'],
  ['PHPUnit', { 'composer.json': '{}', 'phpunit.xml.dist': '' }, 'vendor/bin/phpunit --log-junit junit.xml'],
  [
    'CMake',
    { 'CMakeLists.txt': 'enable_testing()' },
    'ctest --test-dir cmake-build-gate -C Debug --output-on-failure --output-junit junit.xml',
    'cmake -S . -B cmake-build-gate && cmake --build cmake-build-gate --config Debug',
  ],
  [
    'Python in a subfolder',
    { 'api/pyproject.toml': '', 'api/tests/a.py': '', 'docs/setup.py': '', 'docs/tests/a.py': '' },
    `cd ./api && ${PYTEST}`,
  ],
  [
    'Python beside Node',
    { ...scripts({ test: 'jest' }), 'services/my api/requirements.txt': 'pytest' },
    `npm test && cd './services/my api' && ${PYTEST}`,
  ],
];

describe("the gates of a project's own files", () => {
  for (const [what, files, test, build] of CASES)
    it(`knows ${what}`, async () => {
      const { gates } = await detect(files);
      const ofKind = (kind: string) =>
        gates.flatMap((gate) => (gate.kind === kind ? gate.command : [])).join(' && ') || undefined;
      assert.deepEqual({ test: ofKind('test'), build: ofKind('build') }, { test, build });
    });
});
