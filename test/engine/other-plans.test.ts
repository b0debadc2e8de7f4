import assert from 'node:assert/strict';
import { approves, SPEC, until, withProject, type Project, type Turn } from '../support/project.js';

const buildStep: Turn = { write: { '{step}.txt': '{step}\n' } };
const runPlan = (p: Project, code: number, path: string, ...more: string[]) =>
  p.cli(code, ['run', '--plan', path, ...p.seats, ...more]);
const built = (p: Project) => p.calls('builder').map(({ context }) => context.step);
const step = (id: string, after = 'none') => `### ${id}: Make ${id}\n- Dependencies: ${after}\n- Covers R1.\n\n`;

describe("other tools' plans", () => {
  withProject('run from their folder, in order, with every document, and with the criteria at the end', async (p) => {
    const tasks = '# Implementation Plan\n- [x] 1. Pick\n- [ ] 2. Boil\n- [ ] 3. Fill\n- [ ] 4. Check that it sets\n';
    p.commit({
      '.kiro/specs/jam/tasks.md': tasks,
      '.kiro/specs/jam/requirements.md': '# Requirements Document\n#### Acceptance Criteria\n1. It keeps a year\n',
      '.kiro/specs/jam/design.md': 'Use a copper pot.\n',
    });
    p.script({
      builder: buildStep,
      'builder:3': { js: "fs.copyFileSync('2.txt', '3.txt')" },
      'builder:4': { say: 'It sets, so I changed nothing.' },
    });
    const { output } = await runPlan(p, 0, '.kiro/specs/jam');

    assert.match(output, /3 steps:[^]*3: Fill \(after 2\)[^]*is the builder/);
    assert.deepEqual(built(p), ['2', '3', '4']);
    assert.equal(p.git('diff', '--name-only', 'main^', 'main'), '2.txt\n3.txt');
    for (const { prompt } of p.calls())
      for (const words of [/copper pot/, /keeps a year/, /Check that it sets/]) assert.match(prompt, words);
    assert.deepEqual(
      p.calls('critic').map(({ context }) => context.criteria.length),
      [0, 0, 0, 1],
    );
    assert.match(p.calls('critic')[2]?.prompt ?? '', /I changed nothing/);
    assert.equal(p.final('jam').verdict, 'APPROVED');
  });

  withProject(
    'go to the plan writer if they are not plain, and wait for the user to approve a sound plan',
    async (p) => {
      p.write(
        '../.taskmaster/tasks/tasks.json',
        JSON.stringify({ master: { tasks: [{ title: 'Sell' }] }, jam: { tasks: [{ title: 'Boil quinces' }] } }),
      );
      p.write('../.taskmaster/state.json', JSON.stringify({ currentTag: 'jam' }));
      p.script({ 'plan-writer': { write: { 'plan.md': step('P1') } }, challenger: approves, builder: buildStep });
      await runPlan(p, 5, '../.taskmaster');
      assert.deepEqual(p.calls('plan-writer')[0]?.prompt.match(/Boil quinces|Sell/g), ['Boil quinces']);

      const file = '.adversarial-loop/taskmaster/plan.md';
      p.write(file, step('P1', 'P7'));
      assert.match((await p.cli(5, ['answer', 'approve'])).stdout, /Line 1: Step P1 depends on "P7"/);
      assert.deepEqual([built(p), p.calls('plan-writer').length], [[], 1]);

      p.write(file, step('P1'));
      await p.cli(0, ['answer', 'approve']);
      assert.match(p.calls('builder')[0]?.prompt ?? '', /Boil quinces/);
    },
  );

  withProject('leave out the steps that have landed, unless they were taken back', async (p) => {
    const plan = p.write('../work.md', step('P1') + step('P2', 'P1'));
    p.script({ builder: buildStep });
    await runPlan(p, 0, plan, '--step', 'P1');
    p.git('revert', '--no-edit', 'HEAD');
    await runPlan(p, 0, plan, '--step', 'P1');
    await runPlan(p, 0, plan);
    assert.match((await runPlan(p, 0, plan)).stdout, /landed already/);
    assert.deepEqual(built(p), ['P1', 'P1', 'P2']);
  });

  withProject('keep the work of a step that is ticked before a resume', async (p) => {
    const plan = (first: string) =>
      p.write('../work.md', `## Task 1: Pick\n- [${first}] go\n## Task 2: Boil\n- [ ] stir\n`);
    p.script({ builder: buildStep, 'builder:2': [{ exit: 1 }, buildStep] });
    await runPlan(p, 1, plan(' '));
    await runPlan(p, 0, plan('x'), '--resume');
    assert.deepEqual(built(p), ['1', '2', '2']);
    assert.deepEqual(p.files(), ['1.txt', '2.txt', 'notes.txt']);
  });

  withProject('are refused if all is ticked, or if a folder holds several', async (p) => {
    p.write('../specs/jam/tasks.md', '- [x] 1. Pick\n');
    p.write('../specs/jelly/tasks.md', '- [ ] 1. Pick\n');
    assert.match((await runPlan(p, 2, '../specs/jam')).output, /Every step of the plan is ticked/);
    assert.match((await runPlan(p, 2, '../specs')).output, /several plans: jam\/tasks.md, jelly\/tasks.md/);
  });
});

describe('two runs from one brief', () => {
  withProject('each plan their own spec', async (p) => {
    const specs = ['Tortoise', 'Hare'].map((animal): Turn => ({ write: { 'spec.md': `${SPEC}${animal}\n` } }));
    p.script({ 'spec-writer': specs, 'plan-writer': { write: { 'plan.md': step('P1') } }, challenger: approves });
    const start = ['run', '--brief', p.write('../motto.txt', 'A motto'), ...p.seats];
    await p.cli(5, start);
    p.write('.adversarial-loop/motto/spec.md', `${SPEC}My own tortoise\n`);
    await p.cli(5, start);
    await p.cli(5, ['answer', 'motto/1', 'approve']);
    assert.match(p.calls('plan-writer')[0]?.prompt ?? '', /My own tortoise/);
  });
});

describe('a comment during a build', () => {
  const commentWhileBuilding = async (p: Project, args: string[]) => {
    const { done } = p.start(args);
    await until(() => p.calls('builder').length > 0, 'the builder works');
    await p.cli(0, ['comment', 'Mention a hare']);
    p.release('commented');
    assert.equal((await done).code, 0);
    return p.calls().map(({ role, prompt }) => `${role}${prompt.includes('Mention a hare') ? ' is told' : ''}`);
  };

  withProject('reaches the next call, and must be dealt with before an approval', async (p) => {
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, until: 'commented' } });
    const calls = await commentWhileBuilding(p, p.runArgs());
    assert.deepEqual(calls, ['builder', 'critic is told', 'fixer is told', 'verifier is told']);
    assert.equal(p.final().findings[0]?.status, 'resolved');
  });

  withProject("costs no round of fixes if a later step's builder hears it", async (p) => {
    p.script({ builder: { ...buildStep, until: 'commented' } });
    const plan = p.write('../work.md', step('P1') + step('P2', 'P1'));
    const calls = await commentWhileBuilding(p, ['run', '--plan', plan, ...p.seats]);
    assert.deepEqual(calls, ['builder', 'critic is told', 'builder is told', 'critic is told', 'critic is told']);
  });
});
