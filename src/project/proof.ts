import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isLockfile } from './generated.js';
import { leftoverOf } from './leftovers.js';
import { showsLoadFailure } from './results/load-failure.js';
import { isFailure, type Test } from '../model/test-results.js';
import { RUNNER_CONFIGURATION } from './runner-files.js';
import { anyOf } from './text.js';

/** Files that a runner, a compiler or a package manager picks up without being told. */
const PICKED_UP = anyOf(
  [
    RUNNER_CONFIGURATION,
    /^(package\.json|pnpm-workspace\.yaml|bunfig\.toml|[jt]sconfig.*\.json|.*\.config\.\w+|(jest|vitest)\.setup\.\w+|setupTests\.\w+)$/,
    /^(conftest\.py|(site|user)customize\.py|pytest\.py|__init__\.py|.*\.pth|setup\.(py|cfg)|tox\.ini|noxfile\.py|.*requirements.*\.txt)$/,
    /^(.*\.toml|build\.rs|rust-toolchain|go\.(mod|work)|(GNU)?makefile|.*\.mk|CMakeLists\.txt|justfile)$/,
    /^(pom\.xml|.*\.gradle(\.kts)?|Gemfile|Rakefile|(spec|test|rails)_helper\.rb|composer\.json|.*\.(csproj|props|targets))$/,
  ],
  'i',
);

/** Whether a file is the setting of some tool, and neither source nor a test. */
export const isPickedUp = (path: string): boolean => PICKED_UP.test(posix.basename(path)) || isLockfile(path);

/** Why a path can never be a proof's, whatever the work tree holds. */
export function proofPathFault(path: string): string | undefined {
  if (/^([/\\~]|[a-z]:)/i.test(path)) return 'it is not relative to the work tree';
  if (path.split(/[/\\]/).includes('..')) return 'it leaves the work tree';
  if (path.length > 240) return 'it is too long';
  if (!/^[\p{L}\p{N}_./@+ ()[\]-]+$/u.test(path))
    return 'it is empty, or has characters that a file name should not have';
  const names = path.replace(/^\.\//, '').split('/');
  // Windows drops a final dot or space and reserves some names; programs take a leading dash or @ for an option.
  if (/^(\.\/)?@/.test(path) || names.some((name) => /^$|^[ -]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)))
    return 'it is not a plain file name on every system';
  if (names.some((name) => /^\.git/i.test(name))) return "it is one of git's files";
  if (names.some((name) => name.startsWith('.'))) return 'it is hidden, as configuration is';
  if (isPickedUp(path) || names.includes('__mocks__'))
    return 'it is configuration for the test runner or the package manager';
  const nothing = () => false;
  if (leftoverOf(names.join('/').toLowerCase(), { isTracked: nothing, exists: nothing }) !== undefined)
    return 'it is among dependencies or build output';
  return undefined;
}

/** Whether a failed run says that the proof itself is broken, rather than the code under test. */
export const failedToLoad = (output: string, path: string): boolean =>
  showsLoadFailure(stripVTControlCharacters(output).replaceAll('\r', ''), posix.basename(path));

export interface ProofRun {
  result: 'passes' | 'fails' | 'broken';
  output: string;
}

/** What a runner's list says of one file. Undefined if none of its tests ran. */
export function resultAmong(tests: readonly Test[], path: string, output: string): ProofRun | undefined {
  const own = tests.filter(({ file, status }) => file === path && status !== 'skipped');
  // Go and Cargo blame a package or the whole build for a file that does not compile.
  const around = tests.filter(
    ({ file = '.', status }) => status === 'broken' && (file === '.' || path.startsWith(`${file}/`)),
  );
  const failed = own.filter(({ status }) => status === 'failed');
  if (failed.some(({ message = '' }) => !failedToLoad(message, path))) return { result: 'fails', output };
  if (own.some(isFailure) || (own.length === 0 && around.length > 0)) return { result: 'broken', output };
  return own.length > 0 ? { result: 'passes', output } : undefined;
}
