// fixtures/stored/repository-1 is a repository with runs as the first release left them, in journal 1 and memory 1.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { approves, fault, objects, withProject, type Project } from '../support/project.js';

const FIXTURE = fileURLToPath(new URL('../fixtures/stored/repository-1', import.meta.url));

function withReleasedRuns(title: string, test: (project: Project) => Promise<void>): void {
  const restoreAndTest = (p: Project) => {
    p.git('init', '--quiet', '--initial-branch=main');
    const input = readFileSync(join(FIXTURE, 'history.fast-import'));
    execFileSync('git', ['fast-import', '--quiet'], { cwd: p.repo, env: p.env, input });
    p.git('reset', '--quiet', '--hard');
    for (const name of ['journals', 'memory.json'])
      cpSync(join(FIXTURE, name), join(p.repo, '.git/adversarial', name), { recursive: true });
    return test(p);
  };
  withProject(title, restoreAndTest, { git: false, files: {} });
}

const calls = (p: Project) => p.calls().map(({ role, context }) => [role, context.step].filter(Boolean).join(' '));

describe('runs that the first release stored', () => {
  withReleasedRuns('are listed and shown, and their journals stay as they are', async (p) => {
    const before = p.read(p.journal('plan/1'));
    const listed = JSON.parse((await p.cli(0, ['list', '--json'])).stdout) as { id: string; status: string }[];
    assert.deepEqual(Object.fromEntries(listed.map(({ id, status }) => [id, status])), {
      'landed/1': 'landed',
      'ready/1': 'ready',
      'loop/1': 'failed',
      'panel/1': 'failed',
      'plan/1': 'failed',
      'signed-out/1': 'failed',
      'review/1': 'rejected',
    });
    for (const { id } of listed) await p.cli(0, ['show', id]);
    assert.equal(p.read(p.journal('plan/1')), before);
  });

  withReleasedRuns('resume at the verifier, and only add to their journal', async (p) => {
    const before = p.read(p.journal('loop/1'));
    await p.cli(0, ['resume', 'loop/1', ...p.seats]);
    assert.deepEqual(calls(p), ['verifier']);
    assert.equal(p.read('motto.txt'), 'slow\nsteady\n');
    assert.ok(p.read(p.journal('loop/1')).startsWith(before));
    await p.cli(0, ['undo', 'loop/1']);
    assert.ok(!p.has('motto.txt'));
  });

  withReleasedRuns('keep the finished call of a review that was not finished', async (p) => {
    await p.cli(0, ['resume', 'panel/1', ...p.seats, '--review-cmd', p.agent('second')]);
    assert.deepEqual(
      p.calls().map(({ name }) => name),
      ['second'],
    );
  });

  withReleasedRuns('resume a plan without building a step again', async (p) => {
    await p.cli(0, ['resume', 'plan/1', ...p.seats]);
    assert.deepEqual(calls(p), ['critic P3', 'critic']);
    for (const step of ['P1', 'P2', 'P3']) assert.equal(p.read(`${step}.txt`), 'slow\n');
  });

  withReleasedRuns('land their rest, and take back each landing', async (p) => {
    await p.cli(0, ['accept', 'ready/1']);
    assert.deepEqual(p.files(), ['first.txt', 'landed.txt', 'notes.txt', 'second.txt']);
    for (const id of ['ready/1', 'ready/1', 'landed/1']) await p.cli(0, ['undo', id]);
    assert.deepEqual(p.files(), ['notes.txt']);
    await p.cli(0, ['accept', 'landed/1']);
    assert.deepEqual([p.files(), calls(p)], [['landed.txt', 'notes.txt'], []]);
  });

  withReleasedRuns('fix what a review found', async (p) => {
    p.git('switch', '--quiet', 'topic');
    p.script({ fixer: { append: { 'mine.txt': 'steady\n' } } });
    await p.cli(0, ['resume', 'review/1', '--fix', ...p.seats]);
    assert.deepEqual([calls(p), p.read('mine.txt')], [['fixer', 'verifier'], 'slow\nsteady\n']);
  });

  withReleasedRuns('have dismissals that still hold', async (p) => {
    p.git('switch', '--quiet', 'topic');
    const again = { file: 'mine.txt', summary: 'Tortoises are never named', evidence: 'No reptile appears.' };
    p.script({ critic: [objects(fault('C', again)), approves] });
    await p.cli(0, ['review', '--base', 'main', ...p.seats]);
    assert.deepEqual(
      p.final('review').findings.map(({ status }) => status),
      ['dismissed'],
    );
  });
});
