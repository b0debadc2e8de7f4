import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, normalize } from 'node:path';
import { bundlerSupply } from './dependencies/bundler.js';
import { composerSupply } from './dependencies/composer.js';
import { customSupply } from './dependencies/custom.js';
import { namesIn, realPathOf, within } from './dependencies/disk.js';
import { copyExtraFiles, includedFiles } from './dependencies/extra-files.js';
import { nodeSupplies } from './dependencies/node.js';
import { pythonProjectsOf, pythonSupply } from './dependencies/python.js';
import { Relocation } from './dependencies/relocation.js';
import type { Site, Supply } from './dependencies/site.js';
import { refresh } from './dependencies/stamps.js';
import { VENV } from './dependencies/venv.js';
import { scriptsOf } from './python.js';

/**
 * What survives between uses of a pooled worktree besides what set-up provides, as patterns for `git clean -e`. Not
 * `__pycache__`: Python trusts a file's size and second, which two commits can share.
 */
export const KEPT_FOLDERS: readonly string[] = [
  '/.pnp.loader.mjs',
  '/.yarn/cache/',
  '/.yarn/unplugged/',
  '/.yarn/install-state.gz',
  // Cargo's own cache, but not the programs that it links from that, which a test could run in place of its own.
  '/target/debug/deps/',
  '/target/debug/build/',
  '/target/debug/incremental/',
  '/target/debug/.fingerprint/',
  '/target/CACHEDIR.TAG',
];

interface Request extends Site {
  /** Outside the worktree, and as long-lived as it is. */
  stampFile: string;
  /** Undefined: detected. Empty: none. */
  setupCmd?: string | undefined;
  /** Globs of ignored files to copy from the checkout. */
  copy: readonly string[];
  /** The checkout's ignored files and folders. Costly. */
  ignored: () => Promise<string[]>;
}

async function detectedSupplies(site: Site): Promise<Supply[]> {
  const names = namesIn(site.worktree);
  const projects = ['.', ...site.folders];
  return [
    ...pythonProjectsOf(site).map((folder) => pythonSupply(site, folder)),
    ...projects.flatMap((folder) => [...composerSupply(site, folder), ...bundlerSupply(site, folder)]),
    ...(await nodeSupplies(site, names)),
  ];
}

/** Makes a worktree able to run the project's tests. Gives the files and folders that are there for that alone. */
export async function provideDependencies({
  stampFile,
  setupCmd,
  copy,
  ignored,
  ...given
}: Request): Promise<string[]> {
  let files: Promise<string[]> | undefined;
  const worktree = realPathOf(given.worktree);
  const site: Site = {
    ...given,
    worktree,
    checkout: realPathOf(given.checkout),
    // A link among them could lead set-up out of the worktree.
    folders: given.folders.filter(
      (folder) => within(worktree, realPathOf(join(worktree, folder))) === normalize(folder),
    ),
    files: () => (files ??= given.files()),
  };
  // These come first, as an install may need an `.npmrc`.
  const copied = await copyExtraFiles(site, copy, await includedFiles(site.checkout, ignored));
  if (setupCmd?.trim() === '') return copied;
  const supplies = setupCmd === undefined ? await detectedSupplies(site) : [await customSupply(site, setupCmd)];
  return [...copied, ...(await refresh(supplies, site, stampFile, copied))];
}

/** Variables through which a program finds code. */
const SEARCH_PATH = /^(PATH|PYTHONPATH|NODE_PATH|RUBYLIB|PERL5LIB|CLASSPATH|GOWORK|BUNDLE_GEMFILE|UV_PROJECT)$/i;

/** Changes to the environment of gates, agents and set-up, so that what they run is the worktree's own code. */
export function projectEnvironment(
  worktree: string,
  checkout: string,
  folders: readonly string[] = [],
): Record<string, string | undefined> {
  const names = namesIn(worktree);
  const projects = pythonProjectsOf({ worktree, checkout, folders });
  const isPython = projects.length > 0;
  const scripts = projects.map((folder) => scriptsOf(join(worktree, folder, VENV)));
  // With several environments, a command gets that of the folder in which it runs.
  if (projects.length > 1) scripts.unshift(scriptsOf(VENV));
  const { VIRTUAL_ENV: inherited, CARGO_TARGET_DIR: sharedTarget } = process.env;
  // A checkout that holds the home folder holds all the user's tools too.
  const relocation = new Relocation(within(checkout, homedir()) === undefined ? [[checkout, worktree]] : []);
  const changes: Record<string, string | undefined> = { VIRTUAL_ENV: undefined, UV_PROJECT_ENVIRONMENT: undefined };

  for (const name of Object.keys(process.env).filter((candidate) => SEARCH_PATH.test(candidate))) {
    const entries = (process.env[name] ?? '')
      .split(delimiter)
      .filter((entry) => !inherited || within(scriptsOf(inherited), entry) === undefined)
      .map((entry) => (isAbsolute(entry) ? (relocation.path(entry) ?? entry) : entry));
    if (name.toUpperCase() === 'PATH') entries.unshift(...scripts);
    if (entries.join(delimiter) !== process.env[name]) changes[name] = entries.join(delimiter);
  }
  // Poetry would install into an active conda environment, or into one of its own for each worktree.
  if (isPython)
    Object.assign(changes, {
      POETRY_VIRTUALENVS_IN_PROJECT: 'true',
      POETRY_VIRTUALENVS_CREATE: 'true',
      CONDA_PREFIX: undefined,
    });
  // Cargo goes by file times, so in a shared folder it would take one tree's build for another's.
  if (names.includes('Cargo.toml') || sharedTarget) changes.CARGO_TARGET_DIR = join(worktree, 'target');
  return changes;
}
