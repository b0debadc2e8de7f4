import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onlyOn } from '../support/platform.js';

const SWEEP = fileURLToPath(new URL('full-disk/sweep.ts', import.meta.url));
const DISK_BYTES = 4_000_000;

onlyOn(
  'linux',
  describe("a disk that fills up leaves the user's files whole", function () {
    this.timeout(600_000);
    for (const target of ['commit', 'edits'])
      for (const action of ['accept', 'undo'])
        it(`at each write of ${action}, for a run that lands as ${target}`, async () => {
          const disk = mkdtempSync(join(tmpdir(), 'adversarial-disk-'));
          try {
            // A real, small disk, which bubblewrap can mount without root.
            const mount = ['--dev-bind', '/', '/', '--size', String(DISK_BYTES), '--tmpfs', disk];
            const { stdout } = await execa('bwrap', [
              ...mount,
              process.execPath,
              '--import=tsx',
              SWEEP,
              disk,
              target,
              action,
            ]);
            assert.match(stdout, /^[1-9]\d+ tries met a full disk$/);
          } finally {
            rmSync(disk, { recursive: true });
          }
        });
  }),
);
