import { join, posix } from 'node:path';
import which from 'which';
import { messageOf } from '../../model/errors.js';
import { digest } from '../../store/hash.js';
import type { Folder } from '../gates/check.js';
import { inFolder } from '../gates/lines.js';
import { extrasAndGroupsOf, requirementFilesOf } from '../python-requirements.js';
import {
  hasPytestTests,
  interpreterOf,
  isPythonManifest,
  isPythonProject,
  namesPytest,
  PYTHON,
  pythonToolOf,
  scriptsOf,
  usersVenv,
} from '../python.js';
import { quoted } from '../shell.js';
import { plain } from '../text.js';
import { namesIn, remove, signatureOf, textOf } from './disk.js';
import { copyExtraFiles } from './extra-files.js';
import { disagreementOf } from './python-locked.js';
import { install, type Provided, type Site, type Supply, untrackedIn } from './site.js';
import { deriveVenv, packagesOf, VENV } from './venv.js';

/** Where setuptools-scm and its like write the version when the project is installed. The package imports that file. */
const VERSION_FILE = /^(?:[\w.]+\.)?(?:version[_-]file|write_to) *= *["']([\w/.-]+\.py)["']/m;

const OWN_PYTHON = interpreterOf(VENV);

/** The folders that get an environment. A user who works in one at the root has it replaced, even with no manifest there. */
export function pythonProjectsOf({
  worktree,
  checkout,
  folders,
}: Pick<Site, 'worktree' | 'checkout' | 'folders'>): string[] {
  const names = namesIn(worktree);
  const shared = usersVenv(checkout);
  const hasItsOwn = (folder: string) => {
    const own = usersVenv(join(checkout, folder));
    return own === undefined ? shared === undefined && !names.includes('uv.lock') : own !== shared;
  };
  const nested = folders.filter((folder) => isPythonProject(namesIn(join(worktree, folder))) && hasItsOwn(folder));
  return isPythonProject(names) || shared !== undefined ? ['.', ...nested] : nested;
}

const lookAt = (venv: string): unknown =>
  [scriptsOf(venv), packagesOf(venv)].map((folder) => namesIn(folder).filter((name) => name !== '__pycache__'));

/** One Python project of a worktree. */
class Project implements Folder {
  readonly names: string[];
  readonly usersVenv: string | undefined;
  private readonly python: string;

  constructor(
    private readonly site: Site,
    private readonly folder: string,
  ) {
    this.names = namesIn(join(site.worktree, folder));
    this.usersVenv = usersVenv(join(site.checkout, folder));
    // By its path, since another project's environment comes first on the worktree's PATH.
    this.python = quoted(
      this.usersVenv ? interpreterOf(this.usersVenv) : (which.sync(PYTHON, { nothrow: true }) ?? PYTHON),
    );
  }

  readonly read = (name: string) => Promise.resolve(textOf(join(this.site.worktree, this.folder, name)));

  needsIn(tree: string): string {
    return digest(
      this.names.filter(isPythonManifest).map((name) => plain(textOf(join(tree, this.folder, name)) ?? '')),
    );
  }

  async provide(others: readonly string[]): Promise<Provided> {
    const { site } = this;
    const isTested = (await hasPytestTests(this.names, this.read)) || this.names.includes('manage.py');
    // Where Python is only a side of the project, such as its documentation, nothing is downloaded for it.
    const isEnough =
      this.usersVenv === undefined ? !isTested : this.needsIn(site.checkout) === this.needsIn(site.worktree);
    if (isEnough && ((await this.borrow()) === undefined || !isTested)) return this.provided(others);
    try {
      await this.install();
      return await this.provided(others);
    } catch (error) {
      // Offline, the user's own packages may be just what the project asks for.
      const lack = await this.borrow();
      if (lack !== undefined)
        throw new Error(`${messageOf(error)}\nYour own packages cannot stand in: ${lack}`, { cause: error });
      return { ...(await this.provided(others)), makeshift: true };
    }
  }

  /** An editable install also leaves files beside the source. Of those, only compiled ones go out of date. */
  private async provided(others: readonly string[]): Promise<Provided> {
    const isCompiled = (path: string) => /\.(so|pyd)$/.test(path);
    const isOwn = (path: string) => path === posix.join(this.folder, VENV) || /\.(egg-info|py|so|pyd)$/.test(path);
    const own = (await untrackedIn(this.site, others)).filter(isOwn);
    return { made: own.filter((path) => !isCompiled(path)), built: own.filter(isCompiled) };
  }

  /** Makes the environment from the user's packages, and says what is wrong with them, if anything. */
  private async borrow(): Promise<string | undefined> {
    try {
      const folders = await deriveVenv(this.site, this.folder, this.python);
      const versionFile = VERSION_FILE.exec((await this.read('pyproject.toml')) ?? '')?.[1];
      if (versionFile !== undefined) await copyExtraFiles(this.site, [posix.join(this.folder, versionFile)], []);
      if (await namesPytest(this.names, this.read)) await this.run(`${OWN_PYTHON} -B -c "import pytest"`);
      return await disagreementOf(this, folders);
    } catch (error) {
      return messageOf(error);
    }
  }

  private async install(): Promise<void> {
    const pyproject = (await this.read('pyproject.toml')) ?? '';
    const { extras, groups, grouped } = extrasAndGroupsOf(pyproject);
    const each = (option: string, values: string[]) => values.map((value) => `${option} ${quoted(value)}`).join('');
    const tool = pythonToolOf(this.names, pyproject);
    if (tool !== undefined) {
      await remove(join(this.site.worktree, this.folder, VENV));
      const line =
        tool === 'uv'
          ? `uv sync${each(' --extra', extras)}${each(' --group', groups)}`
          : `poetry install --no-interaction${each(' --extras', extras)}`;
      await install(this.site, inFolder(this.folder, line), [posix.join(this.folder, `${tool}.lock`)]);
      if (await namesPytest(this.names, this.read)) await this.run(`${OWN_PYTHON} -B -c "import pytest"`);
      return;
    }
    await deriveVenv(this.site, this.folder, this.python);
    const isPackage = this.names.includes('setup.py') || /^\[(build-system|project)\]/m.test(pyproject);
    const own = isPackage ? [extras.length > 0 ? `.[${extras.join(',')}]` : '.'] : [];
    const wanted = each('', ['pytest', ...grouped]) + each(' -r', requirementFilesOf(this.names)) + each(' -e', own);
    // Many systems have no pip of their own, but can put one into an environment.
    const ensurePip = `${OWN_PYTHON} -c "import pip" || ${OWN_PYTHON} -m ensurepip`;
    await this.run(
      `(${ensurePip}) && ${OWN_PYTHON} -m pip install --disable-pip-version-check --no-input --retries 1${wanted}`,
    );
  }

  private run(line: string): Promise<void> {
    return this.site.run(inFolder(this.folder, line));
  }
}

export function pythonSupply(site: Site, folder: string): Supply {
  const project = new Project(site, folder);
  const venv = project.usersVenv;
  return {
    name: `python:${folder}`,
    inputs: [project.needsIn(site.worktree), venv, venv && lookAt(venv)],
    look: () => signatureOf(join(site.worktree, folder, VENV)),
    provide: (others) => project.provide(others),
  };
}
