import assert from 'node:assert/strict';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Backup } from '../../../src/git/backup.js';
import { Git } from '../../../src/git/git.js';
import { parsingGit } from '../../../src/git/parsing-git.js';
import { scratchFolders } from '../project/support/files.js';
import { Sample } from './support/sample.js';

const HANGS = ['-c', 'alias.hang=!sleep 600', 'hang'];

describe('git', () => {
  const scratch = scratchFolders();

  it('is ended by its time limit or a signal, with what it has started', async () => {
    const git = new Git(scratch());
    await assert.rejects(git.run(HANGS, { timeoutMs: 20, accept: 'any' }), /git hang did not finish in 0.02 s/);
    await assert.rejects(git.run(HANGS, { signal: AbortSignal.timeout(20) }), { name: 'TimeoutError' });
  });

  it('has the same environment through simple-git, also where that holds settings', async () => {
    const settings = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.pager', GIT_CONFIG_VALUE_0: 'plum' };
    const git = await parsingGit(new Git(scratch()).with({ ...settings, EDITOR: 'vi', GIT_SSH_COMMAND: 'ssh' }));
    assert.equal((await git.getConfig('core.pager')).value, 'plum');
  });

  it("puts back files that it cut short or removed, but not over the user's own save", async () => {
    const before = { 'cut.txt': 'old', 'saved.txt': 'old', 'gone/file.txt': 'old' };
    const after = { 'cut.txt': 'all new', 'saved.txt': 'all new', 'new/file.txt': 'all new' };
    const sample = new Sample(scratch(), after);
    const at = (path: string) => join(sample.checkout, path);
    rmSync(at('new'), { recursive: true });
    sample.write(before);
    const inode = statSync(at('cut.txt')).ino;

    const { repository } = sample;
    await Backup.during(repository, repository.git, Object.keys({ ...before, ...after }), async (backup) => {
      for (const path of ['cut.txt', 'saved.txt', 'gone']) rmSync(at(path), { recursive: true });
      sample.write({ 'cut.txt': 'all', 'saved.txt': 'mine', 'new/file.txt': '' });
      await backup.restore('HEAD');
    });
    assert.deepEqual(
      Object.keys(before).map((path) => sample.read(path)),
      ['old', 'mine', 'old'],
    );
    assert.deepEqual([statSync(at('cut.txt')).ino, existsSync(at('new'))], [inode, false]);
  });
});
