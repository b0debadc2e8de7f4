import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { ReadFile } from '../model/change.js';
import { isWindows } from '../process/platform.js';
import { anyOf } from './text.js';

/** The name that both a system and a virtual environment give their interpreter. */
export const PYTHON = isWindows ? 'python' : 'python3';

export const scriptsOf = (venv: string): string => join(venv, isWindows ? 'Scripts' : 'bin');

export const interpreterOf = (venv: string): string => join(scriptsOf(venv), isWindows ? 'python.exe' : 'python');

const REQUIREMENTS = /^[\w.-]*requirements[\w.-]*\.txt$/;

export const isRequirements = (name: string): boolean => REQUIREMENTS.test(name);

const MANIFEST = /^(pyproject\.toml|setup\.(py|cfg)|(uv|poetry)\.lock|\.python-version)$/;
const FOR_PYTEST = /^(\.?pytest\.(ini|toml)|conftest\.py)$/;
const TEST_FILE = /^(test_.*|.*_test)\.py$/;

/** Files that say what a Python project depends on. */
export const isPythonManifest = (name: string): boolean => MANIFEST.test(name) || isRequirements(name);

const PROJECT_FILE = anyOf([MANIFEST, REQUIREMENTS, FOR_PYTEST, /^tox\.ini$/]);

export const isPythonProject = (names: readonly string[]): boolean => names.some((name) => PROJECT_FILE.test(name));

/** A file that shows that there is Python to check, even with no manifest. */
export const PYTHON_PROJECT_FILE = anyOf([
  PROJECT_FILE,
  TEST_FILE,
  /^(\.?ruff\.toml|\.?mypy\.ini|\.flake8|manage\.py)$/,
]);

/** The environment in which the user works on the project in this folder. */
export const usersVenv = (folder: string): string | undefined =>
  [...['.venv', 'venv', 'env', '.env'].map((name) => join(folder, name)), process.env.VIRTUAL_ENV].find(
    (venv) => venv && existsSync(join(venv, 'pyvenv.cfg')) && existsSync(interpreterOf(venv)),
  );

/** Whether the project itself says that it uses pytest. */
export async function namesPytest(names: readonly string[], read: ReadFile): Promise<boolean> {
  if (names.some((name) => FOR_PYTEST.test(name))) return true;
  const settings = names.filter(
    (name) => /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini)$/.test(name) || isRequirements(name),
  );
  return (await Promise.all(settings.map(read))).some((text) => text?.includes('pytest'));
}

export async function hasPytestTests(names: readonly string[], read: ReadFile): Promise<boolean> {
  // Django's tests need its own runner, and a `tests` folder beside another manifest may be in that language.
  const hasTestFolder =
    names.some(isPythonManifest) &&
    names.some((name) => /^tests?$/.test(name)) &&
    !names.some((name) => /^(manage\.py|package\.json|Cargo\.toml|go\.mod)$/.test(name));
  return hasTestFolder || names.some((name) => TEST_FILE.test(name)) || namesPytest(names, read);
}

/** The tool that manages the project's environment, if the user has it. */
export function pythonToolOf(names: readonly string[], pyproject = ''): 'uv' | 'poetry' | undefined {
  const usesPoetry = names.includes('poetry.lock') || pyproject.includes('[tool.poetry');
  const tool = names.includes('uv.lock') ? 'uv' : usesPoetry ? 'poetry' : undefined;
  return tool !== undefined && which.sync(tool, { nothrow: true }) !== null ? tool : undefined;
}
