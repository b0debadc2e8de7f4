import assert from 'node:assert/strict';
import { cpSync, existsSync, lstatSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { condaEnvironment } from '../support/conda.js';
import { condaFolders } from '../support/platform.js';
import { approves, fault, gateThat, objects, withProject, type Project } from '../support/project.js';

function cloneAs(p: Project, ...options: string[]): string {
  const folder = join(p.root, 'clone');
  p.git('clone', '--quiet', ...options, pathToFileURL(p.repo).href, folder);
  return folder;
}

describe('real repositories', () => {
  withProject('submodules are there for the gates, and an edit in one is reported, not lost in silence', async (p) => {
    const library = cloneAs(p);
    p.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library, 'lib');
    p.commit({});
    const config = p.read('.git/config');
    p.script({ builder: { write: { 'motto.txt': 'slow', 'lib/notes.txt': 'edited' } } });
    await p.run(0, '--test-cmd', gateThat(p, "read('lib/notes.txt').startsWith('one')"));
    assert.deepEqual(
      [p.final().left_out, p.read('.git/config'), p.git('status', '--porcelain')],
      [['lib/'], config, ''],
    );
    p.write('lib/notes.txt', 'my edit');
    p.write('draft.txt', 'x');
    assert.match((await p.cli(0, ['review', ...p.seats])).output, /not reviewed: lib\//);
  });

  withProject('Git LFS files are whole in the worktree and pointers in the commit', async (p) => {
    const tools = await condaEnvironment('git-lfs', ['git-lfs']);
    p.env.PATH = [p.env.PATH, ...condaFolders(tools)].join(delimiter);
    p.git('lfs', 'install', '--local');
    p.commit({ '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n', 'old.bin': 'old bytes' });
    p.script({ builder: { write: { 'new.bin': 'new bytes' } } });
    await p.run(0, '--test-cmd', gateThat(p, "read('old.bin') + read('new.bin') === 'old bytesnew bytes'"));
    assert.match(p.git('show', 'main:new.bin'), /^version https/);
    assert.equal(p.read('new.bin'), 'new bytes');
  });

  withProject('a sparse checkout stays sparse, while the run sees everything', async (p) => {
    p.commit({ 'near/a.txt': 'a', 'far/b.txt': 'b' });
    p.git('sparse-checkout', 'set', '--sparse-index', 'near');
    p.script({ builder: { append: { 'far/b.txt': '!', 'near/a.txt': '!' } } });
    await p.run(0, '--test-cmd', gateThat(p, "read('far/b.txt') === 'b!'"));
    assert.deepEqual(
      [p.git('show', 'main:far/b.txt'), p.has('far'), p.git('status', '--porcelain')],
      ['b!', false, ''],
    );
    p.script({ builder: { append: { 'near/a.txt': '?' } } });
    await p.run(0, '--include-uncommitted');
    assert.deepEqual([p.has('far'), p.git('status', '--porcelain')], [false, ' M near/a.txt']);
  });

  withProject('a shallow clone lands on a parent that has moved', async (p) => {
    p.commit({ 'more.txt': 'x' });
    const clone = cloneAs(p, '--depth=1');
    await p.run(0, '--workdir', clone, '--no-merge');
    p.write('../clone/more.txt', 'y');
    p.git('-C', clone, 'commit', '--quiet', '--all', '--message', 'Moved');
    await p.cli(0, ['accept', '--workdir', clone]);
    assert.deepEqual([p.read('../clone/motto.txt'), p.read('../clone/more.txt')], ['slow\n', 'y']);
  });

  withProject("a run from a subfolder of a linked worktree lands on that worktree's branch", async (p) => {
    p.commit({ 'sub/a.txt': 'a' });
    p.git('worktree', 'add', '--quiet', '-b', 'topic', '../linked');
    await p.run(0, '--workdir', '../linked/sub');
    assert.deepEqual(
      [p.has('../linked/motto.txt'), p.has('motto.txt'), p.git('-C', '../linked', 'status', '--porcelain')],
      [true, false, ''],
    );
    assert.match((await p.cli(0, ['list'])).stdout, /motto\/1 +landed/);
  });

  withProject('autocrlf leaves line ends as git would have them', async (p) => {
    p.git('config', 'core.autocrlf', 'true');
    p.git('config', 'core.safecrlf', 'true');
    p.script({ builder: { append: { 'notes.txt': 'four\n' }, write: { 'motto.txt': 'slow\r\n' } } });
    await p.run(0);
    assert.equal(p.git('diff', '--numstat', 'main^', 'main'), '1\t0\tmotto.txt\n1\t0\tnotes.txt');
    assert.equal(p.read('motto.txt'), 'slow\r\n');
  });

  withProject('unusual configuration changes nothing', async (p) => {
    const settings = {
      'diff.noprefix': 'true',
      'diff.external': 'false',
      'color.ui': 'always',
      'status.showUntrackedFiles': 'no',
      'merge.ff': 'false',
      'branch.main.mergeOptions': '--squash',
      'merge.autoStash': 'true',
      'core.splitIndex': 'true',
      'core.ignoreStat': 'true',
      'core.commentChar': 'A',
      'core.abbrev': '4',
      'log.showSignature': 'true',
      'user.useConfigOnly': 'true',
      'core.excludesFile': p.write('../ignore', 'notes.txt\n'),
      'clean.requireForce': 'true',
    };
    for (const [key, value] of Object.entries(settings)) p.git('config', key, value);
    p.write('../home/.gitconfig', '');
    p.script({ builder: { write: { 'motto.txt': 'slow\n', 'notes.txt': 'new\n' } }, critic: objects(fault('A')) });
    await p.run(0);
    assert.match(p.calls('critic')[0]?.prompt ?? '', /^\+\+\+ b\/motto\.txt\n@@ .*\n\+slow$/m);
    assert.deepEqual(
      [p.subjects(), p.read('motto.txt'), p.read('notes.txt')],
      [['Add a motto', 'Start'], 'slow\nsteady\n', 'new\n'],
    );
  });

  withProject("git's variables, as a hook would set them, reach neither the engine nor an agent", async (p) => {
    const other = cloneAs(p);
    p.script({
      critic: {
        js: "if (process.env.GIT_DIR || process.env.GIT_INDEX_FILE) throw new Error('inherited')",
        ...approves,
      },
    });
    await p.cli(0, p.runArgs(), {
      GIT_DIR: join(other, '.git'),
      GIT_WORK_TREE: other,
      GIT_INDEX_FILE: join(other, '.git/index'),
    });
    assert.deepEqual([p.has('motto.txt'), p.git('-C', other, 'for-each-ref', 'refs/tags')], [true, '']);
  });

  withProject(
    'a SHA-256 repository works',
    async (p) => {
      p.git('init', '--quiet', '--initial-branch=main', '--object-format=sha256');
      p.commit({});
      await p.run(0);
      assert.equal(p.final().head.length, 64);
    },
    { git: false },
  );

  withProject('a branch named loop is refused by name', async (p) => {
    p.git('branch', 'loop');
    assert.match((await p.run(2)).output, /branch loop is in the way/);
  });

  withProject('files and folders that swap places, and a nested repository, land as files', async (p) => {
    p.commit({ 'was-file': 'x', 'was-folder/a.txt': 'x' });
    const js = `fs.rmSync('was-file'); fs.mkdirSync('was-file'); fs.writeFileSync('was-file/b.txt', 'x');
      fs.rmSync('was-folder', { recursive: true }); fs.writeFileSync('was-folder', 'y'); git('init', 'crate')`;
    p.script({ builder: { write: { 'crate/lib.rs': 'x' }, js } });
    await p.run(0);
    assert.deepEqual(p.files(), ['crate/lib.rs', 'notes.txt', 'was-file/b.txt', 'was-folder']);
  });

  withProject("what an agent does to its worktree's git cannot hide an edit, or harm the next run", async (p) => {
    const js = "git('update-index', '--skip-worktree', 'notes.txt'); fs.rmSync('.git'); git('init')";
    p.script({ builder: { write: { 'notes.txt': 'edited\n' }, js } });
    await p.run(0);
    assert.equal(p.read('notes.txt'), 'edited\n');
    p.script({
      builder: {
        append: { 'notes.txt': 'again\n' },
        js: "if (git('log', '-1', '--format=%s').trim() !== 'Add a motto') throw new Error('lost')",
      },
    });
    await p.run(0);
    assert.equal(p.read('notes.txt'), 'edited\nagain\n');
  });

  withProject("a reset follows no link in a worktree's git folder, or in the worktree's place", async (p) => {
    const precious = p.write('../precious/keep.txt', 'x');
    const js = `const hooks = git('rev-parse', '--git-path', 'hooks').trim(); fs.rmdirSync(hooks);
      fs.symlinkSync(path.join(repo, '../precious'), hooks, 'junction')`;
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, js } });
    await p.run(0);
    const worktree = p.calls('builder')[0]?.cwd ?? '';
    rmSync(worktree, { recursive: true });
    symlinkSync(dirname(precious), worktree, 'junction');
    p.script({ builder: { write: { 'other.txt': 'x' } } });
    await p.run(0);
    assert.deepEqual(readdirSync(dirname(precious)), ['keep.txt']);
  });

  withProject(
    'clean removes only what the product made, follows no link, and keeps unlanded work unless asked',
    async (p) => {
      const precious = p.write('../precious/keep.txt', 'x');
      await p.run(0, '--feature', 'landed');
      p.script({ builder: { write: { 'other.txt': 'x' } } });
      await p.run(0, '--no-merge');
      const worktree = p.calls('builder')[0]?.cwd ?? '';
      symlinkSync(join(p.root, 'precious'), join(worktree, 'node_modules'), 'junction');
      assert.ok(lstatSync(join(worktree, 'node_modules')).isSymbolicLink());
      p.git('worktree', 'add', '--quiet', '--detach', '../mine');
      rmSync(join(p.root, 'mine'), { recursive: true });

      assert.match((await p.cli(0, ['clean'])).stdout, /1 idle worktree[^]*Kept.*motto\/1/);
      assert.deepEqual(
        [existsSync(worktree), existsSync(precious), p.git('worktree', 'list').split('\n').length],
        [false, true, 2],
      );
      assert.ok(p.files('loop/motto/1').includes('other.txt'));
      await p.cli(0, ['clean', '--unlanded']);
      assert.equal(p.git('branch', '--list', 'loop/*'), '');
      await p.cli(0, ['undo', 'landed/1']);
    },
  );

  withProject('a run in a copy of the repository lands in the copy', async (p) => {
    await p.run(0, '--no-merge');
    cpSync(p.repo, join(p.root, 'copy'), { recursive: true });
    await p.cli(0, ['accept', '--workdir', '../copy']);
    assert.deepEqual([p.has('../copy/motto.txt'), p.subjects()], [true, ['Start']]);
  });

  withProject('a run outlives the linked worktree that it began in', async (p) => {
    p.git('worktree', 'add', '--quiet', '-b', 'topic', '../linked');
    await p.run(0, '--workdir', '../linked', '--no-merge');
    p.git('worktree', 'remove', '--force', '../linked');
    await p.cli(0, ['accept']);
    assert.deepEqual([p.files('topic').length, p.has('../linked')], [2, false]);
    await p.cli(0, ['undo']);
  });
});
