import assert from 'node:assert/strict';
import { fault, type Project, withProject } from '../support/project.js';

const review = (project: Project, code: number, ...more: string[]) =>
  project.cli(code, ['review', ...project.seats, ...more]);
const lastPrompt = (project: Project) => project.calls('critic').at(-1)?.prompt ?? '';
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

describe('what a review covers', () => {
  withProject('shows UTF-16 source as text, and a script behind a false mark as it is', async (project) => {
    project.write('deploy.ps1', utf16('$city = "Zürich"\r\n$tries = 1\r\n'));
    project.commit({});
    project.write('deploy.ps1', utf16('$city = "Zürich"\r\n$tries = 2\r\n'));
    project.write('names.rc', utf16('上海\n').swap16());
    project.write('notes.txt', utf16('one\ntwo\nthree\n'));
    project.write('hidden.sh', Buffer.concat([utf16('\n'), Buffer.from('\necho this line runs in a shell\n')]));
    await review(project, 0);
    const prompt = lastPrompt(project);
    assert.match(prompt, /^ \$city = "Zürich"\r\n-\$tries = 1\r\n\+\$tries = 2\r$/m);
    assert.match(prompt, /^\+上海$/m);
    assert.match(prompt, /^encoding utf-8 -> utf-16le$/m);
    assert.match(prompt, /^\+echo this line runs in a shell$/m);
  });

  withProject("takes a remote's default branch, though a branch with a usual name exists", async (project) => {
    project.git('switch', '--quiet', '--create', 'stable-line');
    project.commit({ 'theirs.txt': 'released\n' });
    project.git('clone', '--quiet', '--bare', '.', '../origin');
    project.git('remote', 'add', 'origin', '../origin');
    project.git('fetch', '--quiet', 'origin');
    project.git('switch', '--quiet', '--create', 'topic');
    project.commit({ 'mine.txt': 'new\n' }, 'Add mine\n\nThe order must not change.');
    assert.match((await review(project, 0)).stdout, /merge base with origin\/stable-line/);
    assert.deepEqual(project.final('review').reviewed_files, ['mine.txt']);
    assert.match(lastPrompt(project), /Add mine\n\nThe order must not change/);
  });

  withProject("takes the upstream's branch in a fork that is behind", async (project) => {
    for (const remote of ['origin', 'upstream']) {
      project.commit({ [`${remote}.txt`]: 'theirs\n' });
      project.git('clone', '--quiet', '--bare', '.', `../${remote}`);
      project.git('remote', 'add', '-f', remote, `../${remote}`);
    }
    project.git('switch', '--quiet', '--create', 'topic');
    project.commit({ 'mine.txt': 'new\n' });
    await review(project, 0);
    assert.deepEqual(project.final('review').reviewed_files, ['mine.txt']);
  });

  withProject('gives no reviewer an excluded file, and refuses if that leaves nothing', async (project) => {
    for (const path of ['lib/vendor/a.js', 'data/b.csv', 'src/c.snap']) project.write(path, 'medlar\n');
    const flags = ['--exclude', 'vendor', '--exclude', './data/', '--exclude', '*.snap'];
    assert.match((await review(project, 2, ...flags)).output, /every changed file is excluded/);
    project.write('motto.txt', 'slow\n');
    project.script({ critic: { say: { verdict: 'REQUEST_CHANGES', findings: [fault('A')] } } });
    await review(project, 0, '--fix', ...flags);
    assert.deepEqual(project.final('review').reviewed_files, ['motto.txt']);
    assert.deepEqual(
      project.calls().map(({ role, prompt }) => [role, prompt.includes('medlar')]),
      ['critic', 'fixer', 'verifier'].map((role) => [role, false]),
    );
  });

  withProject('does not land a build by itself when all of it is excluded', async (project) => {
    await project.run(1, '--exclude', '*.txt');
    assert.equal(project.final().obstacle?.code, 'UNCHECKED');
  });

  withProject('shows a note once, though each part of a large change gave it', async (project) => {
    for (const name of ['a', 'b', 'c']) project.write(`${name}.txt`, `${name} line\n`.repeat(15_000));
    const note = { severity: 'nit', summary: 'The changelog says nothing of this' };
    project.script({ critic: { say: { verdict: 'APPROVE', findings: [note] } } });
    await review(project, 0);
    assert.equal(project.calls('critic').length, 3);
    assert.deepEqual(
      project.final('review').findings.map(({ raised_by }) => raised_by.length),
      [1],
    );
  });
});
