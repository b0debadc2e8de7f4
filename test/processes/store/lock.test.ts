import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isLocked, tryLock } from '../../../src/store/lock.js';

const LOCK = JSON.stringify(new URL('../../../src/store/lock.ts', import.meta.url).href);
const inProcess = (code: string, cwd: string) =>
  promisify(execFile)(process.execPath, [
    '--import=tsx',
    '--input-type=module',
    '-e',
    `import { withLock, tryLock } from ${LOCK}; import fs from 'fs'; process.chdir(process.argv[1]); ${code}`,
    cwd,
  ]);

describe('locks', () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'lock-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  it('let one process in at a time', async () => {
    writeFileSync(join(folder, 'count'), '0');
    const count = `for (let i = 0; i < 50; i++) await withLock('lock', async () => {
      const seen = Number(fs.readFileSync('count')); await new Promise(setImmediate); fs.writeFileSync('count', String(seen + 1)); })`;
    await Promise.all([1, 2, 3, 4].map(() => inProcess(count, folder)));
    assert.equal(readFileSync(join(folder, 'count'), 'utf8'), '200');
  });

  it('are free once their holder has died', async () => {
    await inProcess("tryLock('lock')", folder);
    assert.ok(!isLocked(join(folder, 'lock')));
    assert.ok(tryLock(join(folder, 'lock')));
    assert.equal(tryLock(join(folder, 'lock')), undefined);
  });
});
