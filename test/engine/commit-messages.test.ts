import assert from 'node:assert/strict';
import { execa } from 'execa';
import { CLI, fault, objects, withProject } from '../support/project.js';

describe('the message of a landed commit', () => {
  withProject("comes from a task on stdin, in the repository's style, if no author words it", async (project) => {
    for (const subject of ['fix: mend it', 'feat: add it']) project.commit({}, subject);
    const options = { cwd: project.repo, env: project.env, extendEnv: false };
    const input = '\ufeffPlease add a motto. It is about tortoises.\r\n';
    await execa(process.execPath, [CLI, 'run', '--spec', '-', ...project.seats], { ...options, input });
    assert.equal(project.subjects()[0], 'feat: add a motto');
    assert.match(project.calls('builder')[0]?.prompt ?? '', /about tortoises[^]*fix: mend it/);
  });

  withProject("is the builder's, as the fixer has reworded it", async (project) => {
    const worded = (subject: string) => ({ commit: { subject, body: 'It had none.' } });
    project.script({
      builder: { write: { 'motto.txt': 'slow\n' }, say: worded('Add a motto') },
      critic: objects(fault('A1')),
      fixer: { append: { 'motto.txt': 'steady\n' }, say: worded('Add a longer motto') },
    });
    await project.run(0);
    const message = project.git('log', '-1', '--format=%B');
    assert.equal(message, 'Add a longer motto\n\nIt had none.\n\nAdversarial-Loop: motto/1');
  });
});
