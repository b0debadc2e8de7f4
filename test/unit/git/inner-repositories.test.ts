import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { refuseFolderOfRepositories, repositoriesHeldBy } from '../../../src/git/inner-repositories.js';

describe('a folder that only holds repositories', () => {
  let folder: string;
  function write(...paths: string[]): void {
    for (const path of paths) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), '');
    }
  }
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'holder-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  it('is refused with their names, whatever notes lie beside them', () => {
    write('alpha/.git/HEAD', 'team/beta/.git', 'todo.md', '.DS_Store');
    assert.throws(() => refuseFolderOfRepositories(folder), /alpha, team.beta/);
  });

  it('is not a project that has a clone inside it', () => {
    write('vendor/library/.git/HEAD', 'src/main.js');
    assert.deepEqual(repositoriesHeldBy(folder), []);
  });
});
