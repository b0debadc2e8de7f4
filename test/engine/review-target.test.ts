import assert from 'node:assert/strict';
import { type Project, withProject } from '../support/project.js';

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
});
