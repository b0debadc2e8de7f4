// Small real projects, one for each ecosystem. None needs a registry.
import { interpreterOf, PYTHON } from '../../src/project/python.js';
import type { Tool } from './toolchains.js';

export interface Project {
  name: string;
  tool?: Tool;
  files: Record<string, string>;
  /** What its user ran in the checkout, which leaves an install that points there. */
  install?: string;
  /** The file that doubles a number, as `n * 2`, for positive numbers only. */
  source: string;
  /** A test, in a new file, that fails until negative numbers are doubled too; and one that cannot load. */
  proof?: { path: string; content: string; broken: string };
}

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

const nodeTest = (from: string, n: number) =>
  `const double = require('${from}');\nrequire('node:test')('doubles ${n}', () => require('node:assert').equal(double(${n}), ${n * 2}));\n`;
const DOUBLE_JS = 'module.exports = (n) => (n < 0 ? 0 : n * 2);\n';
const nodeProof = (from: string) => ({
  path: 'test/negative.test.js',
  content: nodeTest(from, -1),
  broken: nodeTest('./missing.js', -1),
});

function monorepo(name: string, tool: Tool | undefined, install: string, more: Record<string, string> = {}): Project {
  const version = tool === 'pnpm' || tool === 'berry' ? 'workspace:*' : '1.0.0';
  const workspaces = tool === 'pnpm' ? undefined : ['packages/*'];
  return {
    name,
    tool,
    install,
    source: 'packages/double/index.js',
    proof: nodeProof('double'),
    files: {
      '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
      'package.json': json({
        name: 'root',
        private: true,
        workspaces,
        scripts: { test: 'node --test test/' },
        dependencies: { double: version },
      }),
      'packages/double/package.json': json({ name: 'double', version: '1.0.0', bin: { double: 'cli.js' } }),
      'packages/double/index.js': DOUBLE_JS,
      'packages/double/cli.js': "#!/usr/bin/env node\nconsole.log(require('./index.js')(2));\n",
      'packages/app/package.json': json({ name: 'app', version: '1.0.0', dependencies: { double: version } }),
      'test/double.test.js': nodeTest('double', 2),
      ...more,
    },
  };
}

const pythonTest = (n: number) =>
  `from doubler import double\n\n\ndef test_double():\n    assert double(${n}) == ${n * 2}\n`;

function python(name: string, install: string | undefined, pyproject: string): Project {
  return {
    name,
    tool: 'python',
    install,
    source: 'src/doubler/__init__.py',
    proof: { path: 'tests/test_negative.py', content: pythonTest(-1), broken: `import missing\n${pythonTest(-1)}` },
    files: {
      '.gitignore': '.venv\n__pycache__\n*.egg-info\n',
      'pyproject.toml': `[project]\nname = "doubler"\nversion = "1.0"\nrequires-python = ">=3.10"\n\n${pyproject}\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n`,
      'src/doubler/__init__.py': 'def double(n):\n    return 0 if n < 0 else n * 2\n',
      'tests/test_double.py': pythonTest(2),
    },
  };
}
const backend = (requirement: string, module: string) =>
  `[build-system]\nrequires = ["${requirement}"]\nbuild-backend = "${module}"\n`;
const SETUPTOOLS = backend('setuptools', 'setuptools.build_meta');
/** With no registry to ask, pytest comes from the interpreter's own packages. */
const VENV = `${PYTHON} -m venv --without-pip --system-site-packages .venv`;

const goTest = (name: string, n: number) =>
  `package double\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\tif Double(${n}) != ${n * 2} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;
const rustTest = (n: number) => `#[test]\nfn doubles() {\n    assert_eq!(doubler::double(${n}), ${n * 2});\n}\n`;

export const PROJECTS: Project[] = [
  monorepo('npm', undefined, 'npm install --offline --no-audit'),
  monorepo('pnpm', 'pnpm', 'pnpm install --offline', { 'pnpm-workspace.yaml': 'packages:\n  - packages/*\n' }),
  monorepo('Yarn 1', 'yarn', 'yarn install --offline'),
  monorepo("Yarn 4, with Plug'n'Play", 'berry', 'yarn install', { '.yarnrc.yml': 'nodeLinker: pnp\n' }),
  python('venv', `${VENV} && ${interpreterOf('.venv')} -m pip install --no-build-isolation -e .`, SETUPTOOLS),
  python('uv', `${VENV} && uv sync`, backend('uv_build', 'uv_build')),
  python('Poetry', `${VENV} && poetry install`, backend('poetry-core', 'poetry.core.masonry.api')),
  python("the system's pytest", undefined, SETUPTOOLS),
  {
    name: 'Go',
    tool: 'go',
    source: 'double.go',
    proof: {
      path: 'negative_test.go',
      content: goTest('Negative', -1),
      broken: goTest('Negative', -1).replace('Double', 'Missing'),
    },
    files: {
      'go.mod': 'module example.com/double\n\ngo 1.21\n',
      'double.go': 'package double\n\nfunc Double(n int) int {\n\tif n < 0 {\n\t\treturn 0\n\t}\n\treturn n * 2\n}\n',
      'double_test.go': goTest('Double', 2),
    },
  },
  {
    name: 'Cargo',
    tool: 'cargo',
    install: 'cargo generate-lockfile',
    source: 'src/lib.rs',
    proof: { path: 'tests/negative.rs', content: rustTest(-1), broken: rustTest(-1).replace('::double', '::missing') },
    files: {
      'Cargo.toml': '[package]\nname = "doubler"\nversion = "1.0.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
      'src/lib.rs': 'pub fn double(n: i32) -> i32 {\n    if n < 0 { 0 } else { n * 2 }\n}\n',
      'tests/double.rs': rustTest(2),
    },
  },
  {
    name: 'Make',
    tool: 'make',
    install: 'make',
    source: 'double.in',
    files: {
      '.gitignore': '/double\n',
      Makefile:
        'double: double.in\n\tcp double.in double\n\n.PHONY: test\ntest: double\n\ttest "$$(sh double 2)" = 4\n',
      'double.in': 'n=$1\necho $((n < 0 ? 0 : n * 2))\n',
    },
  },
];
