import assert from 'node:assert/strict';
import { approves, fault, objects, type Project, resolves, withProject } from '../support/project.js';

const promptOf = (project: Project, role: string) => project.calls(role).at(-1)?.prompt ?? '';
const roles = (project: Project) => project.calls().map(({ role }) => role);
const withToken = (end: string) => ({ 'motto.txt': `token = "ghp_${'Zq7K'.repeat(8)}${end}"\n` });
const rules = (status: string) => ({ ...approves, each: { status, evidence: 'It is a dummy.' } });

describe('what each role is told', () => {
  withProject(
    'carries assumptions to the reviewers and the user, and the diff to the verifier once',
    async (project) => {
      project.script({
        builder: { write: { 'motto.txt': 'slow\n' }, say: { assumptions: ['A turtle counts'] } },
        critic: objects(fault('A')),
        fixer: { append: { 'motto.txt': 'steady\n' }, say: { assumptions: ['<b>Two</b> lines will do'] } },
      });
      const { stdout } = await project.run(0, '--html');
      assert.match(stdout, /APPROVED.*\n\nAssumptions:\n {2}- A turtle counts\n {2}- <b>Two/);
      assert.deepEqual(project.final().assumptions, ['A turtle counts', '<b>Two</b> lines will do']);
      assert.match(project.read('.adversarial-loop/motto/final.md'), /## Assumptions\n\n- A turtle counts/);
      assert.match(project.read('.adversarial-loop/motto/report.html'), /Assumptions[^]*&#60;b&#62;Two/);

      assert.doesNotMatch(promptOf(project, 'builder'), /responses/);
      assert.match(promptOf(project, 'fixer'), /responses/);
      assert.match(promptOf(project, 'critic'), /Assumed: A turtle counts/);
      assert.match(promptOf(project, 'verifier'), /Assumed: <b>Two/);
      assert.equal(promptOf(project, 'verifier').match(/^\+steady$/gm)?.length, 1);
    },
  );

  withProject("shows the fixer of a conflict what the user's branch did, and why", async (project) => {
    await project.run(0, '--no-merge');
    project.commit({ 'other.txt': 'x\n' }, 'Add something else');
    project.commit({ 'motto.txt': 'quick\n' }, 'Praise the hare\n\nThe shop sells running shoes.');
    project.script({ fixer: { write: { 'motto.txt': 'slow and quick\n' } } });
    await project.cli(0, ['resume', '--update']);
    assert.match(promptOf(project, 'fixer'), /Praise the hare\n\nThe shop sells running shoes[^]*^\+quick$/m);
    assert.doesNotMatch(promptOf(project, 'fixer'), /something else/);
  });
});

describe("the engine's own findings", () => {
  withProject('cost no further call when the critic rejects them', async (project) => {
    project.script({ builder: { write: withToken('a1b2') }, critic: rules('rejected') });
    await project.run(0);
    assert.deepEqual(roles(project), ['builder', 'critic']);
  });

  withProject('stay open unless every critic rejects them, and no verifier can resolve them', async (project) => {
    project.script({
      builder: { write: withToken('a1b2') },
      critic: rules('rejected'),
      'critic:second': rules('resolved'),
    });
    await project.run(3, '--review-cmd', project.agent('second'), '--max-loops', '1');
    assert.equal(roles(project).at(-1), 'verifier');
    assert.equal(project.final().findings[0]?.status, 'open');
  });

  withProject('are raised again when a rejected secret gives way to another', async (project) => {
    project.script({
      builder: { write: withToken('a1b2') },
      critic: { ...rules('rejected'), ...objects(fault('A')) },
      fixer: { write: withToken('c3d4') },
    });
    await project.run(3, '--max-loops', '1');
    const own = project.final().findings.filter(({ origin }) => origin === 'engine');
    assert.deepEqual(own.map(({ status }) => status).sort(), ['open', 'rejected']);
  });
});

describe('acceptance criteria', () => {
  const silent = { verdict: 'APPROVE', criteria: [] };

  withProject('that nobody checked hold the change until it is accepted', async (project) => {
    project.script({ critic: { say: silent } });
    assert.match((await project.run(1)).stdout, /No reviewer checked AC1/);
    assert.deepEqual([project.final().verdict, project.has('motto.txt')], ['APPROVED', false]);
    await project.cli(0, ['accept']);
    assert.ok(project.has('motto.txt'));
  });

  withProject('that the critic left out go to the verifier', async (project) => {
    project.script({ critic: { say: { ...silent, findings: [fault('A')] } }, verifier: resolves });
    await project.run(0);
    assert.match(promptOf(project, 'verifier'), /## Acceptance criteria[^#]*AC1/);
  });
});
