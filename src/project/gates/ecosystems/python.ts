import { hasPytestTests, PYTHON, PYTHON_PROJECT_FILE, pythonToolOf } from '../../python.js';
import type { Ecosystem, Folder, Found } from '../check.js';

/** The worktree's environment is ready before a gate runs, so uv need not look for a network. */
const LAUNCHERS = { uv: 'uv run --no-sync python', poetry: 'poetry run python' };

const SHARED_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];

/** A tool is set up by a file of its own, or by a section of a shared one. */
const TOOLS = [
  { name: 'ruff', line: 'ruff check .', file: /^\.?ruff\.toml$/, section: /^\[tool\.ruff[.\]]/m },
  { name: 'format', line: 'ruff format --check .', section: /^\[tool\.ruff\.format\]/m },
  { name: 'black', line: 'black --check .', section: /^\[tool\.black\]/m },
  { name: 'flake8', line: 'flake8 --extend-exclude .venv', file: /^\.flake8$/, section: /^\[flake8\]/m },
  { name: 'mypy', line: 'mypy .', file: /^\.?mypy\.ini$/, section: /^\[(tool\.)?mypy\]/m },
  { name: 'pyright', line: 'pyright', file: /^pyrightconfig\.json$/, section: /^\[tool\.pyright\]/m },
];

async function fromSettings({ names, read }: Folder): Promise<Found[]> {
  const texts = await Promise.all(SHARED_SETTINGS.map(read));
  const found: Found[] = [];
  for (const { name, line, file, section } of TOOLS) {
    const foundIn =
      names.find((it) => file?.test(it)) ?? SHARED_SETTINGS.find((_, at) => section.test(texts[at] ?? ''));
    if (foundIn === undefined) continue;
    const listsItsFiles = name === 'mypy' && /^(files|packages|modules) *=/m.test((await read(foundIn)) ?? '');
    found.push({ name, line: listsItsFiles ? 'mypy' : line, foundIn });
  }
  return found;
}

export const python: Ecosystem = {
  manifest: PYTHON_PROJECT_FILE,
  async checks(folder) {
    const { names, read } = folder;
    const tool = pythonToolOf(names, await read('pyproject.toml'));
    const interpreter = tool ? LAUNCHERS[tool] : PYTHON;
    const foundIn = names.find((name) => PYTHON_PROJECT_FILE.test(name)) ?? '';
    const others = await fromSettings(folder);
    if (await hasPytestTests(names, read))
      return [{ name: 'test', line: `${interpreter} -m pytest`, foundIn }, ...others];
    if (!names.includes('manage.py')) return others;
    return [{ name: 'test', line: `${interpreter} manage.py test`, foundIn: 'manage.py' }, ...others];
  },
};
