import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fault, objects, type Project, resolves, withProject } from '../support/project.js';

const review = (project: Project, code: number, ...more: string[]) =>
  project.cli(code, ['review', ...project.seats, ...more]);
const dismiss = (project: Project, id: string) => project.cli(0, ['dismiss', id, '--reason', 'It is meant so']);
const statuses = (project: Project) =>
  Object.fromEntries(project.final('review').findings.map(({ id, status }) => [id, status]));

const CALLS = Array.from({ length: 40 }, (_, index) => `call${index + 1}();\n`).join('');
const unhandled = (id: string, line: number) =>
  fault(id, { file: 'io.js', line, summary: 'A rejection is not handled', evidence: 'The call is not awaited.' });

describe('a dismissal', () => {
  withProject('follows its code, covers no twin of its finding, and lapses with that code', async (project) => {
    project.write('io.js', CALLS);
    project.script({ critic: objects(unhandled('A', 10)) });
    await review(project, 3);
    await dismiss(project, 'A');

    project.write('io.js', `${'// moved\n'.repeat(20)}${CALLS}`.replaceAll('\n', '\r\n'));
    project.script({ critic: objects(unhandled('FAR', 10), unhandled('NEXT', 31), unhandled('SAME', 30)) });
    await review(project, 3);
    assert.deepEqual(statuses(project), { FAR: 'open', NEXT: 'open', SAME: 'dismissed' });

    project.write('io.js', CALLS.replace('call10()', 'call10(now)'));
    project.script({ critic: objects(unhandled('A', 10)) });
    await review(project, 3);
    assert.doesNotMatch(project.calls('critic').at(-1)?.prompt ?? '', /It is meant so/);
  });

  withProject('covers one finding of a verifier too', async (project) => {
    project.write('io.js', CALLS);
    const findings = [unhandled('SAME', 10), unhandled('TWIN', 30)];
    project.script({
      critic: objects(unhandled('A', 10), fault('B')),
      verifier: { ...resolves, say: { verdict: 'APPROVE', findings } },
    });
    await review(project, 3);
    await dismiss(project, 'A');
    await project.cli(3, ['resume', '--fix', '--max-loops', '1']);
    assert.deepEqual(statuses(project), { A: 'dismissed', B: 'resolved', TWIN: 'open' });
  });

  withProject('of a criterion holds for its own spec only', async (project) => {
    const criteria = [{ id: 'AC1', status: 'unmet', evidence: 'No test shows it.' }];
    project.script({ critic: { say: { verdict: 'REQUEST_CHANGES', criteria } } });
    const own = project.write('../own.md', '# Export\n\n- AC1: It opens in a spreadsheet.\n');
    const other = project.write('../other.md', '# Login\n\n- AC1: A wrong password is refused.\n');
    project.write('io.js', CALLS);
    await review(project, 3, '--plan', own);
    await dismiss(project, 'AC1');
    project.write('io.js', 'other();\n');
    await review(project, 0, '--plan', own);
    await review(project, 3, '--plan', other);
  });

  withProject('of a secret holds for that very value', async (project) => {
    const withToken = (end: string) => project.write('config.py', `token = "ghp_${'Zq7K'.repeat(8)}${end}"\n`);
    withToken('a1b2');
    await review(project, 3);
    await dismiss(project, project.final('review').findings[0]?.id ?? '');
    await review(project, 0);
    assert.deepEqual(Object.values(statuses(project)), ['dismissed']);
    withToken('c3d4');
    await review(project, 3);
  });

  withProject('of the released format still holds, for one finding', async (project) => {
    const released = readFileSync(new URL('../fixtures/stored/memory-1.json', import.meta.url));
    project.write('.git/adversarial/memory.json', released);
    project.write('motto.txt', CALLS);
    project.script({
      critic: [objects(fault('B', { line: 30 })), objects(fault('B'), fault('B', { id: 'C', line: 30 }))],
    });
    await review(project, 0);
    await review(project, 3);
    assert.deepEqual(statuses(project), { B: 'dismissed', C: 'open' });
  });
});
