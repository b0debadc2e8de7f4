import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { namesIn, statsOf } from '../store/files.js';
import { isBuildOutput } from './build-output.js';

interface Context {
  /** Whether the commit has files in this folder, which is named without a final slash. Costly. */
  isTracked: (folder: string) => boolean;
  /** Looks in the work tree. */
  exists: (path: string) => boolean;
}

/** Names that only tools give to a folder. */
const TOOL_FOLDERS = new Set(
  `node_modules bower_components jspm_packages .pnpm-store .npm .next .nuxt .svelte-kit .turbo .parcel-cache .angular
  .astro .docusaurus .vite .nyc_output .cache __pycache__ __pypackages__ .venv .pytest_cache .mypy_cache .ruff_cache
  .hypothesis .tox .nox .eggs .ipynb_checkpoints htmlcov .gradle .terraform .dart_tool .zig-cache .stack-work
  .sass-cache .gocache CMakeFiles __MACOSX .adversarial-loop .adversarial-plan .adveloop`.split(/\s+/),
);
const TOOL_FOLDER_PATH = /(\.egg-info|\.dSYM|(^|\/)(\.yarn\/(cache|unplugged)|vendor\/bundle))$/;

const isToolFolder = (folder: string): boolean =>
  TOOL_FOLDERS.has(posix.basename(folder)) || TOOL_FOLDER_PATH.test(folder);

const LITTER =
  /^(\.DS_Store|Thumbs\.db|[dD]esktop\.ini|nohup\.out|a\.out|\.coverage(\..+)?|coverage\.out|\.(es|style)lintcache|(npm|yarn|pnpm)-(debug|error)\.log|\.pnp\.(cjs|loader\.mjs)|install-state\.gz|\.phpunit\.result\.cache|\..+\.sw[op])$/;
const COMPILED = /\.(py[co]|o|class|rlib|gc(da|no)|tsbuildinfo)$/;
const TEST_DATA = /(^|\/)(_*fixtures?_*|test-?data)\//;

export const isEnvFile = (name: string): boolean =>
  /^\.env($|[._-])/i.test(name) &&
  !/[._-](example|sample|template|tmpl|tpl|dist|defaults?|schema|[cm]?[jt]s|md)\b/i.test(name);

/** Virtual environments and caches mark themselves, whatever they are called. */
const marksItself = (folder: string, { exists }: Pick<Context, 'exists'>): boolean =>
  ['pyvenv.cfg', 'CACHEDIR.TAG', 'conda-meta', 'CMakeCache.txt'].some((mark) => exists(`${folder}/${mark}`));

/**
 * For a new, untracked file: the folder (ending in a slash) or the file that is left out of commits, or undefined if it
 * is source. The answer is about this file alone, as a `dist/` may hold source too. In doubt, a file is source.
 */
export function leftoverOf(path: string, context: Context): string | undefined {
  const isTestData = TEST_DATA.test(path);
  for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
    const folder = path.slice(0, end);
    const isCandidate =
      isToolFolder(folder) ||
      (!isTestData && (isBuildOutput(folder, path.slice(end + 1), context.exists) || marksItself(folder, context)));
    if (isCandidate && !context.isTracked(folder)) return `${folder}/`;
  }
  return isToolFile(path) ? path : undefined;
}

function isToolFile(path: string): boolean {
  const name = posix.basename(path);
  // To git, a link to a dependency folder is a file.
  const isLinkedFolder = name === 'node_modules' || name === '.venv';
  return isLinkedFolder || isEnvFile(name) || LITTER.test(name) || (COMPILED.test(name) && !TEST_DATA.test(path));
}

const NEVER_SOURCE = /\.(log|map|lock|pid|tmp|bak|orig|rej|pem|key|crt|db|sqlite3?|zip|t?gz|jar|so|dll|exe|dylib|a)$/i;

/** The files among left-out paths that someone may have written. Build output is sure only if it is ignored too. */
export function* possibleSource(root: string, paths: readonly string[], ignored: readonly string[]): Generator<string> {
  const exists = (path: string) => existsSync(join(root, path));
  for (const path of paths.map((it) => it.replace(/\/$/, ''))) {
    const stats = statsOf(join(root, path));
    if (stats?.isDirectory()) {
      if (isToolFolder(path) || marksItself(path, { exists }) || exists(`${path}/.git`)) continue;
      const inside = namesIn(join(root, path)).map((name) => `${path}/${name}`);
      yield* possibleSource(root, inside, ignored);
    } else if (stats?.isFile() && !isToolFile(path) && !NEVER_SOURCE.test(path)) {
      const isIgnored = ignored.some((it) => path.startsWith(it));
      if (!isIgnored || !leftoverOf(path, { exists, isTracked: () => false })) yield path;
    }
  }
}
