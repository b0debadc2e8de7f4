// What tests need to run on Linux, macOS and Windows alike.
import { join } from 'node:path';
import { isWindows, platform } from '../../src/process/platform.js';

type System = typeof platform.name;

/** For what needs signals, file modes or a `#!` line. */
export const POSIX: System[] = ['linux', 'macos'];

/** Elsewhere the test or the suite is counted as skipped: `onlyOn(POSIX, it(…))`. */
export function onlyOn(systems: System | System[], test: Mocha.Test | Mocha.Suite): void {
  if (![systems].flat().includes(platform.name)) skip(test);
}

function skip(test: Mocha.Test | Mocha.Suite): void {
  test.pending = true;
  if (!('suites' in test)) return;
  // Mocha would still run the hooks that the suite has by now, and has no public way to remove them.
  Object.assign(test, { _beforeAll: [], _afterAll: [] });
  test.suites.forEach(skip);
}

/** The folders that hold the programs of a conda environment. */
export const condaFolders = (prefix: string): string[] =>
  isWindows
    ? ['', 'Scripts', 'Library/bin', 'Library/usr/bin', 'bin'].map((folder) => join(prefix, folder))
    : [join(prefix, 'bin')];
