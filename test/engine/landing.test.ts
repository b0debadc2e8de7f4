import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { approves, disputes, fault, gateThat, objects, until, withProject, type Project } from '../support/project.js';

const usersWork = (p: Project) =>
  ['status --porcelain -uall', 'diff', 'diff --cached', 'stash list'].map((line) => p.git(...line.split(' ')));

function makeDirty(p: Project): void {
  p.write('notes.txt', 'stashed\n');
  p.git('stash', '--quiet');
  p.write('notes.txt', 'staged\n');
  p.git('add', 'notes.txt');
  p.write('notes.txt', 'unstaged\n');
  p.write('draft.txt', 'untracked\n');
}

describe('landing', () => {
  withProject('and undo leave staged, unstaged, untracked and stashed work as it is', async (p) => {
    makeDirty(p);
    const before = usersWork(p);
    assert.match((await p.run(0)).output, /uncommitted work is left out[^]*is the builder/);
    assert.deepEqual(usersWork(p), before);
    await p.cli(0, ['undo']);
    assert.deepEqual([p.subjects(), usersWork(p), p.git('tag')], [['Start'], before, '']);
    await p.cli(0, ['accept']);
    assert.ok(p.has('motto.txt'));
  });

  const inTheWay: Record<string, (p: Project) => void> = {
    'an untracked file': (p) => p.write('new/motto.txt', 'mine'),
    'a file where a folder would go': (p) => p.write('new', 'mine'),
    'an ignored file': (p) => [p.write('.gitignore', 'motto.txt'), p.write('new/motto.txt', 'mine')],
    'a file in an ignored folder': (p) => [p.write('.gitignore', 'new/'), p.write('new/motto.txt', 'mine')],
    'a file that the user has deleted': (p) => rmSync(join(p.repo, 'notes.txt')),
  };
  for (const [what, arrange] of Object.entries(inTheWay)) {
    withProject(`stops at ${what}`, async (p) => {
      arrange(p);
      const before = usersWork(p);
      p.script({ builder: { write: { 'new/motto.txt': 'theirs', 'notes.txt': 'theirs' } } });
      await p.run(1);
      assert.deepEqual([p.subjects(), usersWork(p), p.final().verdict], [['Start'], before, 'APPROVED']);
      assert.match(p.final().obstacle?.message ?? '', /new|notes\.txt/);
    });
  }

  withProject("writes the subject in the repository's style", async (p) => {
    for (const subject of ['fix(core): one', 'docs: two']) p.commit({}, subject);
    await p.run(0);
    assert.equal(p.subjects()[0], 'feat: add a motto');
  });

  withProject("runs husky's hooks, and gates what a formatter changes", async (p) => {
    p.git('config', 'core.hooksPath', '.husky/_');
    p.write('.husky/_/.gitignore', '*');
    p.write('.husky/_/pre-commit', '#!/bin/sh\necho formatted >> motto.txt && git add motto.txt\n', 0o755);
    p.write('.husky/_/commit-msg', '#!/bin/sh\necho "Ticket: 7" >> "$1"\n', 0o755);
    await p.run(1, '--test-cmd', gateThat(p, "!read('motto.txt').includes('formatted')"));
    assert.deepEqual([p.final().obstacle?.code, p.subjects()], ['GATE_FAILED', ['Start']]);
    assert.match((await p.run(0, '--test-cmd', 'node -v')).output, /hook changed motto\.txt/);
    assert.equal(p.read('motto.txt'), 'slow\nformatted\n');
    assert.match(p.git('log', '-1', '--format=%B'), /Ticket: 7/);
  });

  withProject('signs the landed commit, and stops cleanly when it cannot', async (p) => {
    const key = join(p.home, 'key');
    for (const [name, value] of Object.entries({
      'commit.gpgSign': 'true',
      'tag.gpgSign': 'true',
      'gpg.format': 'ssh',
      'user.signingKey': key,
    }))
      p.git('config', name, value);
    assert.match((await p.run(1)).stdout, /could not be signed/);
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    await p.cli(0, ['accept']);
    assert.match(p.git('cat-file', 'commit', 'main'), /BEGIN SSH SIGNATURE/);
  });

  withProject("waits for an editor's index.lock, and never removes one", async (p) => {
    const lock = p.write('.git/index.lock', '');
    assert.match((await p.run(1)).stdout, /index\.lock/);
    const accepting = p.start(['accept']);
    await until(() => p.state().prepared, 'the landing has begun');
    rmSync(lock);
    assert.equal((await accepting.done).code, 0);
  });

  for (const operation of ['merge', 'rebase']) {
    withProject(`stops at a ${operation} in progress`, async (p) => {
      p.git('switch', '--quiet', '--create', 'side');
      p.commit({ 'notes.txt': 'side\n' });
      p.git('switch', '--quiet', 'main');
      const tip = p.commit({ 'notes.txt': 'main\n' });
      await p.run(0, '--no-merge');
      assert.throws(() => p.git(operation, 'side'));
      assert.match((await p.cli(1, ['accept'])).stdout, new RegExp(`A ${operation} is in progress`));
      assert.equal(p.git('rev-parse', 'main'), tip);
      p.git(operation, '--abort');
      await p.cli(0, ['accept']);
    });
  }

  withProject('does not bring back a commit that the user has dropped', async (p) => {
    p.commit({ 'mistake.txt': 'x' });
    await p.run(0, '--no-merge');
    p.git('reset', '--quiet', '--hard', 'HEAD^');
    await p.cli(0, ['accept']);
    assert.deepEqual(p.files(), ['motto.txt', 'notes.txt']);
  });

  withProject('resolves a conflict through the fixer, and never lands a marker', async (p) => {
    await p.run(0, '--no-merge', '--max-loops', '1');
    p.commit({ 'motto.txt': 'fast\n' });
    assert.match((await p.cli(1, ['accept'])).stdout, /conflicts with newer commits on main in motto\.txt[^]*--update/);
    await p.cli(3, ['resume', '--update']);
    p.script({ fixer: { write: { 'motto.txt': 'slow or fast\n' } } });
    await p.cli(0, ['resume']);
    await p.cli(0, ['accept']);
    assert.deepEqual([p.read('motto.txt'), p.subjects()], ['slow or fast\n', ['Add a motto', 'More', 'Start']]);
  });

  withProject('undoes by a revert once commits have followed, or it was pushed', async (p) => {
    await p.run(0);
    p.commit({ 'later.txt': 'x' });
    await p.cli(0, ['undo']);
    assert.deepEqual([p.subjects()[0], p.files()], ['Revert Add a motto', ['later.txt', 'notes.txt']]);
    await p.run(0);
    p.git('update-ref', 'refs/remotes/origin/main', 'main');
    await p.cli(0, ['undo']);
    assert.equal(p.git('rev-parse', 'main^'), p.git('rev-parse', 'origin/main'));
    await p.cli(2, ['undo']);
  });

  for (const flags of [[], ['--include-uncommitted']])
    withProject(`puts back what git wrote before a filter stopped it ${flags.join('')}`.trim(), async (p) => {
      p.commit({ '.gitattributes': '*.dat filter=picky\n', 'gone.txt': 'x\n', 'mine.txt': 'x\n' });
      p.write('mine.txt', 'edited\n');
      p.git('config', 'filter.picky.clean', 'cat');
      p.git('config', 'filter.picky.smudge', 'test ! -d .adversarial-loop && cat');
      p.git('config', 'filter.picky.required', 'true');
      const write = { 'a/new.txt': 'x', 'notes.txt': 'changed\n', 'z.dat': 'x' };
      p.script({ builder: { write, remove: ['gone.txt'] } });
      assert.match((await p.run(1, ...flags)).output, /smudge filter picky failed/);
      assert.deepEqual([p.git('status', '--porcelain').trim(), p.has('a')], ['M mine.txt', false]);
      p.git('config', 'filter.picky.smudge', 'cat');
      await p.cli(0, ['accept']);
      assert.deepEqual([p.read('notes.txt'), p.read('mine.txt')], ['changed\n', 'edited\n']);
    });

  withProject('changes nothing when a hook refuses the move, or empties the commit', async (p) => {
    const hooks = {
      'reference-transaction': '[ "$1" != prepared ] || ! grep -q refs/heads/main',
      'pre-commit': 'git rm --quiet --cached motto.txt',
    };
    for (const [name, line] of Object.entries(hooks)) {
      const file = p.write(`.git/hooks/${name}`, `#!/bin/sh\n${line}\n`, 0o755);
      await p.run(1);
      assert.deepEqual([p.git('status', '--porcelain'), p.subjects()], ['', ['Start']]);
      rmSync(file);
    }
  });

  withProject('does not wait for what a hook leaves running', async (p) => {
    const wait = `while [ -d "${p.repo}" ]; do sleep 1; done`;
    p.write('.git/hooks/post-merge', `#!/bin/sh\n(cd /; ${wait}) &\n`, 0o755);
    await p.run(0);
    assert.ok(p.has('motto.txt'));
  });

  withProject('keeps a secret that was taken out again away from the tag, which gets pushed', async (p) => {
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    p.script({ builder: { write: { 'motto.txt': secret } }, fixer: { write: { 'motto.txt': 'slow\n' } } });
    await p.run(0, '--tag');
    assert.ok(!p.git('log', '--patch', 'motto-approved', '--branches').includes(secret));
    await p.cli(0, ['undo']);
    assert.equal(p.git('show', 'loop/motto/1:motto.txt'), 'slow');
  });

  withProject('is not undone once it is all that holds the change', async (p) => {
    await p.run(0);
    await p.cli(0, ['clean']);
    p.git('reflog', 'expire', '--expire=now', '--all');
    p.git('gc', '--prune=now');
    assert.match((await p.cli(1, ['undo'])).output, /would be lost\. Use: git revert/);
    assert.deepEqual(p.files(), ['motto.txt', 'notes.txt']);
  });

  withProject('takes chosen files and hunks, gated first, and leaves the rest on the branch', async (p) => {
    const middle = 'same\n'.repeat(12);
    p.commit({ 'long.txt': `a\n${middle}z\n` });
    p.script({ builder: { write: { 'long.txt': `A\n${middle}Z\n`, 'uses.txt': 'x', 'used.txt': 'x' } } });
    await p.run(0, '--no-merge', '--test-cmd', gateThat(p, "!read('uses.txt') || read('used.txt')"));
    assert.match((await p.cli(1, ['accept', '--only', 'uses.txt'])).stdout, /gate fails on what would land/);
    await p.cli(2, ['accept', '--only', 'absent.txt']);
    await p.cli(0, ['accept', '--only', 'long.txt:2', '--only', 'used.txt']);
    assert.deepEqual([p.read('long.txt'), p.has('uses.txt'), p.final().merged], [`a\n${middle}Z\n`, false, false]);
    await p.cli(0, ['accept']);
    assert.deepEqual([p.read('long.txt'), p.has('uses.txt'), p.final().merged], [`A\n${middle}Z\n`, true, true]);
  });

  withProject('takes a rejected run only by an override, which is never called an approval', async (p) => {
    p.script({ critic: objects(fault('A')), verifier: disputes });
    await p.run(3, '--max-loops', '1', '--tag');
    assert.match((await p.cli(2, ['accept'])).output, /1 finding is open: The motto has flaw A[^]*--override/);
    assert.match((await p.cli(0, ['accept', '--override'])).stdout, /by your override/);
    assert.deepEqual(
      [p.final().verdict, p.final().merged, p.final().override, p.git('tag')],
      ['REJECT', true, true, 'motto-override'],
    );
  });

  withProject("has the user's edits on the loop branch verified before they land", async (p) => {
    await p.run(0, '--no-merge');
    p.git('switch', '--quiet', 'loop/motto/1');
    p.commit({ 'motto.txt': 'my own words\n' });
    p.git('switch', '--quiet', 'main');
    assert.match((await p.cli(2, ['accept'])).output, /You have edited motto.txt/);
    await p.cli(0, ['resume']);
    await p.cli(0, ['accept']);
    assert.match(p.calls('verifier')[0]?.prompt ?? '', /\+my own words/);
    assert.equal(p.read('motto.txt'), 'my own words\n');
  });

  withProject('keeps edits that the user commits on the loop branch while the fixer works', async (p) => {
    p.script({ critic: objects(fault('A')), fixer: { append: { 'motto.txt': 'steady\n' }, until: 'edited' } });
    const { done } = p.start(p.runArgs());
    await until(() => p.calls('fixer').length > 0, 'the fixer is at work');
    p.git('switch', '--quiet', 'loop/motto/1');
    p.commit({ 'mine.txt': 'my own words\n' });
    p.git('switch', '--quiet', 'main');
    p.release('edited');
    assert.equal((await done).code, 0);
    assert.deepEqual([p.read('motto.txt'), p.read('mine.txt')], ['slow\nsteady\n', 'my own words\n']);
    assert.match(p.calls('verifier').at(-1)?.prompt ?? '', /\+my own words/);
  });

  withProject('with --include-uncommitted, edits the files and commits nothing', async (p) => {
    makeDirty(p);
    const before = usersWork(p);
    p.script({
      builder: { append: { 'draft.txt': 'built\n' }, write: { 'motto.txt': 'slow\n' } },
      critic: { until: 'edited', ...approves },
    });
    const running = p.run(0, '--include-uncommitted');
    await until(() => p.calls('critic').length > 0, 'the critic is at work');
    p.write('notes.txt', 'unstaged\nmeanwhile\n');
    p.release('edited');
    await running;
    assert.deepEqual([p.read('draft.txt'), p.read('notes.txt')], ['untracked\nbuilt\n', 'unstaged\nmeanwhile\n']);
    assert.deepEqual([p.subjects(), p.git('diff', '--cached')], [['Start'], before[2]]);
    await p.cli(0, ['undo']);
    assert.deepEqual(
      [p.read('draft.txt'), p.has('motto.txt'), p.read('notes.txt')],
      ['untracked\n', false, 'unstaged\nmeanwhile\n'],
    );
  });

  withProject("lets neither an agent nor a gate reach the user's branches, tags, stashes or settings", async (p) => {
    p.git('branch', 'release');
    p.git('tag', 'v1');
    p.write('notes.txt', 'stashed\n');
    p.git('stash', '--quiet');
    const theirs = () => [p.git('stash', 'list'), p.git('rev-parse', 'release', 'v1'), p.read('.git/config')];
    const before = theirs();
    const lines = ['stash clear', 'tag -d v1', 'config user.name Agent', 'update-ref -d refs/heads/release'];
    const sneak = ['add -A', 'commit -m Sneak', 'update-ref refs/heads/main HEAD'];
    const js = [...lines, ...sneak].map((line) => `git(...'${line}'.split(' '))`).join(';');
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, js } });
    await p.run(0, '--test-cmd', lines.map((line) => `git ${line}`).join(' && '));
    assert.deepEqual([theirs(), p.subjects()], [before, ['Add a motto', 'Start']]);
    p.git('worktree', 'remove', '--force', p.calls('builder')[0]?.cwd ?? '');
  });

  for (const [where, options] of Object.entries({ 'its worktree': '', "the user's checkout": "'-C', repo, " }))
    withProject(`does not count a reviewer that moved the loop branch from ${where}`, async (p) => {
      const js = `await new Promise((r) => setTimeout(r, 1500)); git(${options}'branch', '-f', 'loop/motto/1', 'main')`;
      p.script({ critic: [{ js, ...approves }, approves] });
      await p.run(0, '--confinement', 'none');
      assert.equal(p.calls('critic').length, 2);
      assert.ok(p.has('motto.txt'));
    });
});
