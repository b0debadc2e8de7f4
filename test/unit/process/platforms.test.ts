// The branches for Windows and macOS, with what their own programs are documented to print put in.
import assert from 'node:assert/strict';
import { macos } from '../../../src/process/platforms/macos.js';
import { windows } from '../../../src/process/platforms/windows.js';
import { whenFree } from '../../../src/store/busy-files.js';

const NOON = Date.UTC(2027, 0, 2, 12);
const MINUTE = 60_000;
/** A process that exists, and is not this one. */
const OTHER = process.ppid;

const windowsWith = (...rows: [pid: number, parent: number, startedAt: number][]) =>
  windows(() => rows.map((row) => `${row.join(' ')}\r\n`).join(''));

describe('on Windows', () => {
  it('a lock is stale when its id has gone to a service that started later, and held while its own process runs', () => {
    assert.equal(windowsWith([OTHER, 4, NOON + MINUTE]).isRunning(OTHER, String(NOON)), false);
    assert.equal(windowsWith([OTHER, 4, NOON - MINUTE]).isRunning(OTHER, String(NOON)), true);
  });

  it('a lock counts as held when the system does not answer', () => {
    assert.equal(windows(() => undefined).isRunning(OTHER, String(NOON)), true);
  });

  it('what an exited child left running is found, but nothing of another process that had or has its id', () => {
    const system = windowsWith(
      [21, 20, NOON + 2000], // a server's worker
      [20, 10, NOON + 1000], // a server that the child started
      [30, 10, NOON - MINUTE], // started by an earlier holder of the id
      [31, 10, NOON + 2 * MINUTE], // started by a later one
      [32, 20, NOON - MINUTE], // started by an earlier holder of the server's id
    );
    const child = { pid: 10, startedAt: NOON, exitedAt: NOON + MINUTE };
    assert.deepEqual(system.findLeftovers({ mark: 'M=1', child }, new Set()), [20, 21]);
  });

  const system = windows(() => 'C:/Program Files/Git/mingw64/libexec/git-core\n');
  for (const line of [
    'FOO=1 pytest',
    './gradlew test',
    'npm ci && CI=1 npm test',
    'scripts/test.sh',
    'a\nb',
    'x $HOME',
  ]) {
    it(`Git's bash runs ${JSON.stringify(line)}`, () => {
      assert.equal(system.shellFor(line), String.raw`C:\Program Files\Git\bin\bash.exe`);
    });
  }
  for (const line of [
    'npm test',
    'go test ./...',
    String.raw`.\gradlew.bat test`,
    'set A=1&& pytest',
    `node -e "f('a');"`,
  ]) {
    it(`cmd.exe runs ${line}`, () => assert.equal(system.shellFor(line), true));
  }

  it('a change to a file is tried again while a scanner holds it, but not after another error', () => {
    const failing =
      (...codes: string[]) =>
      () => {
        const code = codes.shift();
        if (code) throw Object.assign(new Error(code), { code });
        return 'done';
      };
    assert.equal(whenFree(failing('EPERM', 'EBUSY'), system.passingFileErrors), 'done');
    assert.throws(() => whenFree(failing('ENOSPC'), system.passingFileErrors), /ENOSPC/);
  });
});

describe('on macOS', () => {
  it('a lock is stale when its id has gone to a later process', () => {
    const startedAtNoon = () => macos(() => 'Sat Jan  2 12:00:00 2027    \n');
    const noon = new Date(2027, 0, 2, 12).getTime();
    assert.equal(startedAtNoon().isRunning(OTHER, String(noon + MINUTE)), true);
    assert.equal(startedAtNoon().isRunning(OTHER, String(noon - MINUTE)), false);
  });

  it('a daemon is found by the mark in its environment', () => {
    const system = macos(() => '  501 /bin/zsh HOME=/Users/a\n  777 node server.js HOME=/Users/a M=1\n');
    assert.deepEqual(system.findLeftovers({ mark: 'M=1' }, new Set()), [777]);
  });
});
