import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { capture, editsIn } from '../../../src/git/capture.js';
import { caseRenames } from '../../../src/git/worktree-status.js';
import { scratchFolders, writeFiles } from '../project/support/files.js';
import { gitIn, Sample } from './support/sample.js';

describe('a pooled worktree', () => {
  const scratch = scratchFolders();

  it('is put back after a write, whether a borrower or its own git made it', async () => {
    const sample = new Sample(scratch(), { 'a.txt': 'old' });
    const [worktree, head] = [await sample.worktree(), await sample.head()];
    await worktree.lend(async () => {
      // A look in the middle of the work must not be taken for its result.
      await editsIn(worktree, head);
      writeFiles(worktree.path, { 'a.txt': 'new', 'stray.txt': '' });
    });
    await worktree.reset(head);
    assert.equal(gitIn(worktree.path, 'status', '--porcelain'), '');
    await worktree.git.run(['rm', '--quiet', 'a.txt']);
    await worktree.reset(head);
    assert.equal(readFileSync(join(worktree.path, 'a.txt'), 'utf8'), 'old');
  });

  it("has the user's settings, but no remote and no token", async () => {
    const remote = '[remote "origin"]\nurl = https://me:plum@example.com/x\n[http]\nextraHeader = plum\n';
    const sample = new Sample(scratch(), { 'a.txt': '' }, `${remote}[tool "a.b"]\nline = "say \\"hi\\"\\n\\\\ # "\n`);
    const { path } = await sample.worktree();
    assert.equal(gitIn(path, 'config', '-z', 'tool.a.b.line'), 'say "hi"\n\\ # \0');
    assert.doesNotMatch(gitIn(path, 'config', '--local', '--includes', '--list'), /plum|remote/);
  });

  it('keeps moved files tracked, and leaves out new ones of the same kind', async () => {
    const sample = new Sample(scratch(), {
      '.gitignore': 'lib/\n',
      'web/.env.test': 'A=1',
      'web/dist/app.js': 'built',
      '.env.ci': 'B=2',
      'src/util.js': 'util',
      'src/index.js': 'index',
    });
    const worktree = await sample.worktree();
    const at = (path: string) => join(worktree.path, path);
    for (const folder of ['apps', 'lib']) mkdirSync(at(folder));
    renameSync(at('web'), at('apps/web'));
    renameSync(at('.env.ci'), at('.env.staging'));
    renameSync(at('src/util.js'), at('lib/util.js'));
    rmSync(at('src/index.js'));
    writeFiles(worktree.path, { 'apps/web/package.json': '{}', 'apps/web/.env.test': 'A=2', 'apps/web/.env': 'C=3' });
    writeFiles(worktree.path, { 'lib/index.js': 'compiled', 'node_modules/index.js': 'other' });

    const { tree, leftOut } = await capture(worktree);
    const moved = ['apps/web/.env.test', 'apps/web/dist/app.js', 'apps/web/package.json', 'lib/util.js'];
    assert.deepEqual(sample.filesOf(tree), ['.env.staging', '.gitignore', ...moved]);
    assert.deepEqual(leftOut.sort(), ['apps/web/.env', 'lib/', 'node_modules/']);
  });

  it("follows the user's own excludes, and sees a rename that changes only case", async () => {
    const sample = new Sample(scratch(), { 'menu.js': 'x' }, '[core]\nignoreCase = true\n');
    sample.write({ '.git/info/exclude': '*.log\n', '.gitignore': 'uncommitted.txt\n' });
    const worktree = await sample.worktree();
    renameSync(join(worktree.path, 'menu.js'), join(worktree.path, 'Menu.js'));
    writeFiles(worktree.path, { 'debug.log': '', 'uncommitted.txt': '' });
    const { tree, leftOut } = await capture(worktree);
    assert.deepEqual([sample.filesOf(tree), leftOut], [['Menu.js', 'uncommitted.txt'], ['debug.log']]);
  });

  it('tells such a rename from a folder that the commit spells in two ways, where the disk ignores case', () => {
    const fresh = ['Menu.js', 'Lib/a.js', 'Docs/b.md', 'new.js'].map((path) => ({ code: '??', path }));
    const entries = caseRenames(fresh, ['Docs/a.md', 'docs/b.md', 'lib/a.js', 'menu.js'], () => true);
    assert.deepEqual(
      entries.map(({ code, path }) => `${code} ${path}`),
      ['?? Menu.js', '?? Lib/a.js', '?? new.js', ' D menu.js', ' D lib/a.js'],
    );
  });

  it('takes a file that was committed with CRLF against its attributes for unedited, until it is edited', async () => {
    const sample = new Sample(scratch(), { 'run.bat': 'one\r\ntwo\n' });
    sample.write({ '.gitattributes': '*.bat text eol=crlf\n' });
    sample.git('update-index', '--add', '.gitattributes', '--assume-unchanged', 'run.bat');
    sample.git('commit', '--quiet', '--message', 'Attributes');
    const [worktree, head] = [await sample.worktree(), await sample.head()];
    assert.deepEqual([await editsIn(worktree, head), (await capture(worktree)).tree], [[], head.tree]);
    writeFiles(worktree.path, { 'run.bat': 'three\r\n' });
    assert.deepEqual(await editsIn(worktree, head), ['run.bat']);
  });

  it('lets a filter find its key in the git folder, and leaves the key there when it goes', async () => {
    const filter = 'cat \\"$(git rev-parse --git-dir)/vault/key\\" > /dev/null && tr a-z n-za-m';
    const settings = `[filter "vault"]\nclean = "${filter}"\nsmudge = "${filter}"\nrequired = true\n`;
    const files = { '.gitattributes': 'private.txt filter=vault\n', 'private.txt': 'plum', '.git/vault/key': '' };
    const sample = new Sample(scratch(), files, settings);
    const worktree = await sample.worktree();
    assert.equal(readFileSync(join(worktree.path, 'private.txt'), 'utf8'), 'plum');
    writeFiles(worktree.path, { 'private.txt': 'pear' });
    assert.equal(gitIn(worktree.path, 'diff', '--name-only'), 'private.txt');
    await worktree.remove();
    assert.ok(existsSync(join(sample.checkout, '.git/vault/key')));
  });
});
