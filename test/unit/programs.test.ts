import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onlyOn } from '../support/platform.js';

const SCRIPT = new URL('../../scripts/programs.mjs', import.meta.url).href;

const suite = describe('the programs that the tests need', () => {
  let folder: string;
  const program = (name: string, body: string) =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });

  /** On a machine that has only the programs in the folder. */
  function provide() {
    const code = `(await import('${SCRIPT}')).providePrograms(['browser', 'bubblewrap'])`;
    return spawnSync(process.execPath, ['--input-type=module', '-e', code], {
      env: { PATH: folder },
      encoding: 'utf8',
    });
  }

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'programs-'));
    symlinkSync('/bin/sh', join(folder, 'sh'));
    program('micromamba', '');
    program('sudo', 'shift; exec "$@"');
    program('apt-get', 'echo "apt-get got $*" >&2');
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('are installed where they are missing', () => {
    program('true', '');
    program('bwrap', '');
    const { status, stderr } = provide();
    assert.equal(status, 0);
    assert.match(stderr, /^apt-get got install .* chromium$/m);
  });

  it('are named in one command where the rights are lacking', () => {
    program('true', 'exit 1');
    const { status, stderr } = provide();
    assert.equal(status, 1);
    assert.match(stderr, /^ {2}sudo sh -c '.*apt-get install .* chromium bubblewrap'$/m);
    assert.doesNotMatch(stderr, /apt-get got/);
  });
});
onlyOn('linux', suite);
