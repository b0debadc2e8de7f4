import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isAlive } from '../../src/process/identity.js';
import { onlyOn, POSIX } from '../support/platform.js';
import { preload } from '../support/preload.js';
import { approves, fault, objects, until, withProject, type Project } from '../support/project.js';

/** Kills the worker while a fixer, which has half an edit made, is at work. */
async function crashInFix(p: Project): Promise<void> {
  p.script({
    critic: objects(fault('A')),
    fixer: [
      { append: { 'motto.txt': 'half\n' }, write: { ready: '' }, until: 'never' },
      { append: { 'motto.txt': 'steady\n' } },
    ],
  });
  const { child, done } = p.start(p.runArgs());
  await until(() => p.has(join(p.calls('fixer')[0]?.cwd ?? '', 'ready')), 'the fixer has edited');
  child.kill('SIGKILL');
  await done;
}

async function resumesWhole(p: Project): Promise<string> {
  const { output } = await p.cli(0, ['resume']);
  assert.deepEqual([p.read('motto.txt'), p.subjects().length, p.calls('builder').length], ['slow\nsteady\n', 2, 1]);
  return output;
}

describe('faults', () => {
  withProject("a crash shows as interrupted, and the unfinished call's edits are kept under a ref", async (p) => {
    await crashInFix(p);
    assert.match((await p.cli(0, ['list'])).stdout, /interrupted/);
    assert.ok(!p.has('.adversarial-loop/motto/final.json'));
    const ref = /kept at (\S+)\./.exec(await resumesWhole(p))?.[1];
    assert.equal(p.git('show', `${ref ?? ''}:motto.txt`), 'slow\nhalf');
  });

  withProject("another run that takes a dead run's worktree first ends its agent and keeps its edits", async (p) => {
    await crashInFix(p);
    const orphan = identify(p.calls('fixer')[0]?.pid ?? 0);
    p.script({ builder: { write: { 'other.txt': 'x' } } });
    await p.run(0, '--feature', 'other');
    assert.ok(!isAlive(orphan));
    assert.deepEqual(p.files(), ['notes.txt', 'other.txt']);
    assert.equal(p.git('show', 'refs/adversarial/motto/1/unfinished-2:motto.txt'), 'slow\nhalf');
  });

  withProject('a torn last line is dropped', async (p) => {
    await crashInFix(p);
    appendFileSync(p.journal(), '{"type":"ended","outcome":{"verdict":"APPROVED","rea');
    await resumesWhole(p);
  });

  withProject('a damaged line is refused by number, and the journal is left alone', async (p) => {
    await p.run(0, '--no-merge');
    const damaged = p.read(p.journal()).replace('"type":"started"', '"type":"sta');
    p.write(p.journal(), damaged);
    assert.match((await p.cli(2, ['accept', 'motto/1'])).output, /damaged at line 3/);
    assert.match((await p.cli(0, ['list'])).stdout, /motto\/1 +unreadable/);
    assert.equal(p.read(p.journal()), damaged);
  });

  withProject('a deleted worktree and a deleted branch are made again', async (p) => {
    await crashInFix(p);
    await p.cli(0, ['stop']);
    rmSync(dirname(p.calls('fixer')[0]?.cwd ?? ''), { recursive: true, maxRetries: 10 });
    p.git('branch', '-D', 'loop/motto/1');
    await resumesWhole(p);
  });

  withProject("a stale lock is passed, even when its process id is another's now", async (p) => {
    await crashInFix(p);
    const lock = join(p.repo, '.git/adversarial/locks/landing');
    mkdirSync(lock, { recursive: true });
    p.write(join(lock, `${process.pid}-1.0`), '');
    await resumesWhole(p);
    assert.deepEqual(readdirSync(lock), []);
  });

  onlyOn(
    POSIX,
    withProject('a worker that slept keeps its run, and goes on when it wakes', async (p) => {
      p.script({ critic: { until: 'woken', ...approves } });
      const { child, done } = p.start(p.runArgs());
      await until(() => p.calls('critic').length > 0, 'the critic is at work');
      child.kill('SIGSTOP');
      const second = p.start(['resume']);
      await sleep(1500);
      assert.match((await p.cli(0, ['list'])).stdout, /running/);
      child.kill('SIGCONT');
      assert.match((await second.done).output, /running already/);
      p.release('woken');
      assert.deepEqual([(await done).code, p.calls('critic').length], [0, 1]);
    }),
  );

  onlyOn(
    POSIX,
    withProject('Ctrl-C, pressed again, does not wait for a git that hangs', async (p) => {
      p.git('config', 'commit.gpgSign', 'true');
      const signer = `#!/bin/sh\ntouch ../asked\nwhile [ -e "${p.root}/asked" ]; do sleep 1; done\n`;
      p.git('config', 'gpg.program', p.write('../gpg', signer, 0o755));
      const { child, done } = p.start(p.runArgs());
      await until(() => p.has('../asked'), 'git waits for a signature');
      const pressing = setInterval(() => child.kill('SIGINT'), 500);
      assert.equal((await done.finally(() => clearInterval(pressing))).code, 1);
      p.git('config', 'commit.gpgSign', 'false');
      await p.cli(0, ['resume']);
      assert.deepEqual([p.subjects().length, p.calls().length], [2, 2]);
    }),
  );

  for (const append of [3, 6, 9, 12]) {
    withProject(`a disk that fills at write ${append} ends the run by name, and it resumes`, async (p) => {
      p.script({ 'critic@0': objects(fault('A')) });
      const { code, output } = await p.start(
        p.runArgs(),
        { FULL_FROM_APPEND: String(append) },
        preload('journal-faults'),
      ).done;
      assert.equal(code, 1);
      assert.match(output, /no space left/i);
      await p.cli(0, ['resume']);
      assert.deepEqual([p.read('motto.txt'), p.subjects().length], ['slow\nsteady\n', 2]);
    });
  }

  onlyOn(
    POSIX,
    withProject('a daemon that an agent starts in a session of its own is ended with the call', async (p) => {
      const js = `const daemon = spawn(process.execPath, ['-e', 'setTimeout(() => 0, 60000)'], { detached: true, stdio: 'inherit' });
      daemon.unref(); fs.writeFileSync(path.join(folder, 'pid'), String(daemon.pid))`;
      p.script({ builder: { write: { 'motto.txt': 'slow' }, js } });
      await p.run(0);
      await until(() => !isAlive(identify(Number(p.read('../pid')))), 'the daemon has ended', 5);
    }),
  );

  withProject("a silent agent raises a question, and the user's note goes into a new attempt", async (p) => {
    p.script({ builder: [{ until: 'never' }, { write: { 'motto.txt': 'slow' } }] });
    const { done } = p.start([...p.runArgs(), '--timeout', '100000'], {}, preload('short-silence'));
    await until(() => p.calls('builder').length > 0 && p.state().questions.length > 0, 'it asks');
    await p.cli(0, ['answer', 'intervene', 'Skip', 'the', 'network']);
    assert.equal((await done).code, 0);
    assert.match(p.calls('builder')[1]?.prompt ?? '', /Skip the network/);
  });
});
