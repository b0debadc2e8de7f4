import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ReadFile } from '../model/change.js';
import { isLockfile } from './generated.js';
import { leftoverOf } from './leftovers.js';
import { showsLoadFailure } from './proofs/load-failure.js';
import { narrowGate } from './proofs/narrow.js';
import { readOnce } from './read-once.js';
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

/** A shell line that runs only this file, or undefined where the gate's runner is not known. */
export async function proofCommand(testGate: string, path: string, read: ReadFile): Promise<string | undefined> {
  return proofPathFault(path) === undefined ? narrowGate(testGate, posix.normalize(path), readOnce(read)) : undefined;
}

/** Whether a failed run says that the proof itself is broken, rather than the code under test. */
export const failedToLoad = (output: string, path: string): boolean =>
  showsLoadFailure(stripVTControlCharacters(output).replaceAll('\r', ''), posix.basename(path));
