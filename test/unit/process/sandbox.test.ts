import assert from 'node:assert/strict';
import { join } from 'node:path';
import { refusedWriteIn } from '../../../src/process/sandbox/refused-write.js';
import { accessTo, layersOf, type FileAccess } from '../../../src/process/sandbox/rules.js';
import { seatbelt } from '../../../src/process/sandbox/seatbelt.js';
import { faultOf, findSandbox } from '../../../src/process/sandbox/system.js';
import { onlyOn, POSIX } from '../../support/platform.js';
import { scratchFolders, temporaryVariables, writeFiles } from '../project/support/files.js';

const ACCESS: FileAccess = {
  otherwise: 'read',
  rules: [
    { path: '/scratch/home/.ssh', access: 'none' },
    { path: '/scratch/home', access: 'write' },
    { path: '/scratch/home', access: 'read' },
    { path: '/scratch/home/project', access: 'read' },
    { path: '/scratch', access: 'write' },
  ],
};

onlyOn(
  POSIX,
  describe('the sandbox', () => {
    const scratch = scratchFolders();
    const setVariables = temporaryVariables();

    it('goes by the innermost rule, and by the later of two about one path', () => {
      assert.deepEqual(
        layersOf(ACCESS).map(({ path, access }) => `${access} ${path}`),
        ['write /scratch', 'read /scratch/home', 'none /scratch/home/.ssh'],
      );
      const paths = ['/scratch/homework', '/scratch/home/.ssh/key', '/scratchy'];
      assert.deepEqual(
        paths.map((path) => accessTo(path, ACCESS)),
        ['write', 'none', 'read'],
      );
    });

    it('keeps paths out of the text of a macOS profile, and its rules in order', () => {
      const [, , profile = '', ...rest] = seatbelt('sandbox-exec')(ACCESS);
      assert.doesNotMatch(profile, /scratch/);
      assert.match(
        profile,
        /\(deny file-write\*\)[^]*allow[^\n]*PATH_0[^]*deny file-write[^\n]*PATH_1[^]*deny file-read[^\n]*PATH_2/,
      );
      assert.deepEqual(rest, ['-DPATH_0=/scratch', '-DPATH_1=/scratch/home', '-DPATH_2=/scratch/home/.ssh', '--']);
    });

    it('fails its trial if it lets everything through, or cannot start', async () => {
      assert.equal(await faultOf(() => ['env']), 'it did not confine a trial command');
      const refusing = ['sh', '-c', 'echo "bwrap: No permissions to create a new namespace" >&2; exit 1'];
      assert.match((await faultOf(() => refusing)) ?? '', /No permissions to create a new namespace/);
    });

    onlyOn(
      'linux',
      it('is tried again when its program is another', async () => {
        const folder = scratch();
        const note = join(folder, 'note');
        assert.equal((await findSandbox(note)).works, true);
        writeFiles(folder, { bwrap: '#!/bin/sh\nexit 1\n' });
        setVariables({ PATH: folder });
        assert.equal((await findSandbox(note)).works, false);
      }),
    );

    it('finds the path of a refused write in what tools print', () => {
      const outputs = {
        '/bin/sh: 1: cannot create /srv/app/a b.log: Read-only file system': '/srv/app/a b.log',
        '/bin/bash: line 1: /srv/app/log: Read-only file system': '/srv/app/log',
        "Error: EROFS: read-only file system, open '/srv/app/log'": '/srv/app/log',
        "OSError: [Errno 30] Read-only file system: '/srv/app/log'": '/srv/app/log',
        'mkdir: cannot create directory ‘/srv/app’: Read-only file system': '/srv/app',
        'java.io.FileNotFoundException: /srv/app/log (Read-only file system)': '/srv/app/log',
        'error: failed to create directory `/srv/app`\n\nCaused by:\n  Read-only file system (os error 30)': '/srv/app',
        'touch: /srv/app/log: Operation not permitted': '/srv/app/log',
        "chown: changing ownership of '/scratch/file': Operation not permitted": undefined,
        'expected /srv/app/log to exist': undefined,
      };
      for (const [output, path] of Object.entries(outputs)) assert.equal(refusedWriteIn(output, ACCESS)?.path, path);
    });
  }),
);
