// The checks that a repository's manifests, scripts and tool settings call for.
import { posix } from 'node:path';
import { hasWorkspaces, parsePackage } from '../package-json.js';
import type { Check, Ecosystem, Folder, Source } from './check.js';
import { cargo } from './ecosystems/cargo.js';
import { cmake } from './ecosystems/cmake.js';
import { dotnet } from './ecosystems/dotnet.js';
import { go } from './ecosystems/go.js';
import { gradle, maven } from './ecosystems/jvm.js';
import { make } from './ecosystems/make.js';
import { node } from './ecosystems/node.js';
import { php } from './ecosystems/php.js';
import { python } from './ecosystems/python.js';
import { ruby } from './ecosystems/ruby.js';

const LANGUAGES = [node, cargo, go, python, maven, dotnet, ruby, php];

/** Beside a language's own tools, these mostly wrap them, or need more than a worktree has. */
const FALLBACKS = [gradle, cmake, make];

const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.py', 'requirements.txt'];
const OTHER_MANIFESTS = [
  'package.json',
  'Cargo.toml',
  'go.mod',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'Gemfile',
  'composer.json',
];

/** Folders that hold a project in each of their own. */
const GROUPS = /^(apps|libs|packages|projects|services)$/;
const NO_PROJECT =
  /(^|\/)(docs?|documentation|website|_*examples?|samples?|demos?|templates?|bench\w*|fuzz\w*|tests?|e2e|fixtures|vendor|third_party|node_modules|tools|scripts)$|\./i;

const hasTests = (checks: readonly Check[]): boolean => checks.some(({ kind }) => kind === 'test');

export const isManifest = (name: string): boolean =>
  [...LANGUAGES, ...FALLBACKS].some(({ manifest }) => manifest.test(name));

export async function folderOf(source: Source, path: string): Promise<Folder & Pick<Source, 'namesIn'>> {
  return {
    names: await source.namesIn(path),
    namesIn: (inner) => source.namesIn(posix.join(path, inner)),
    read: (name) => source.read(posix.join(path, name)),
  };
}

async function checksIn(source: Source, path: string, only?: Ecosystem): Promise<Check[]> {
  const folder = await folderOf(source, path);
  const checksOf = async (ecosystem: Ecosystem): Promise<Check[]> => {
    const isUsed = (only ?? ecosystem) === ecosystem && folder.names.some((name) => ecosystem.manifest.test(name));
    return (isUsed ? await ecosystem.checks(folder) : []).map(({ name, line, foundIn, isScript }) => ({
      name,
      kind: name === 'build' || name === 'test' ? name : 'check',
      folder: path,
      line,
      foundIn: posix.join(path, foundIn),
      basis: isScript ? 'script' : 'inferred',
    }));
  };
  const checks = (await Promise.all(LANGUAGES.map(checksOf))).flat();
  for (const fallback of FALLBACKS) {
    const isTested = hasTests(checks);
    const isNew = (check: Check) => !checks.some(({ name }) => name === check.name);
    checks.push(...(await checksOf(fallback)).filter((check) => isNew(check) && (check.kind === 'check' || !isTested)));
  }
  return checks;
}

/** The folders near the root that have one of these files. */
async function foldersWith(source: Source, manifests: readonly string[]): Promise<string[]> {
  const top = await source.namesIn('.');
  const grouped = await Promise.all(
    top
      .filter((name) => GROUPS.test(name))
      .map(async (group) => (await source.namesIn(group)).map((name) => `${group}/${name}`)),
  );
  const folders = [...top, ...grouped.flat()].filter((folder) => !NO_PROJECT.test(folder));
  const paths = folders.flatMap((folder) => manifests.map((name) => `${folder}/${name}`));
  return [...new Set((paths.length > 0 ? await source.existing(paths) : []).map((path) => posix.dirname(path)))];
}

/**
 * The root's checks. If it has no tests, also those of the nearest project around `workdir` that has, or else of the
 * projects in its subfolders. No other language's tools reach into a Python project, so those always count.
 */
export async function projectChecks(source: Source, workdir: string): Promise<{ checks: Check[]; folders: string[] }> {
  const atRoot = await checksIn(source, '.');
  const isTested = hasTests(atRoot);
  for (let folder = workdir; !isTested && folder !== '.'; folder = posix.dirname(folder)) {
    const around = await checksIn(source, folder);
    if (hasTests(around)) return { checks: [...atRoot, ...around], folders: ['.', folder] };
  }
  if (atRoot.some(({ line }) => line.endsWith('pytest'))) return { checks: atRoot, folders: ['.'] };
  const isWorkspace = hasWorkspaces(parsePackage(await source.read('package.json')), await source.namesIn('.'));
  const onlyPython = isTested || isWorkspace;
  const folders = await foldersWith(source, [...PYTHON_MANIFESTS, ...(onlyPython ? [] : OTHER_MANIFESTS)]);
  const nested = await Promise.all(folders.map((folder) => checksIn(source, folder, onlyPython ? python : undefined)));
  return { checks: [...atRoot, ...nested.flat()], folders: ['.', ...folders] };
}
