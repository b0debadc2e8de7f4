// Specs, plans and lists that the user edits while runs wait for them.
import assert from 'node:assert/strict';
import { fault, objects } from '../support/project.js';
import { QUIET, RunPage } from './support/run-page.js';
import { PLAN, SPEC } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('documents that the user edits in the editor', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  it('plans each run of one brief from its own spec, and names the fault of an edited plan', async () => {
    const { editor, project } = session;
    const brief = project.write('../brief.md', 'Add averages\n');
    const specs = [SPEC, SPEC.replace('a mean', 'the mean of the second run')];
    project.script({
      'spec-writer': specs.map((spec) => ({ write: { 'spec.md': spec } })),
      'plan-writer': { write: { 'plan.md': PLAN } },
    });
    const start = () => project.cli(5, ['run', '--brief', brief, '--feature', 'twice', '--no-merge']);
    await start();
    const page = await RunPage.open(editor, 'twice/1');
    const question = page.region('A question for you');
    await page.press(/^Read or edit spec/, question);
    await editor.typeInEditor('Keep it small.\n');
    await editor.command('File: Save');
    await start();

    await page.comeBack();
    await page.press(/^Approve/, question);
    await page.press(/^Read or edit plan/, question);
    assert.match(project.prompts('plan-writer').join(), /Keep it small/);
    assert.doesNotMatch(project.prompts('plan-writer').join(), /second run/);

    await editor.typeInEditor('\n### P4: Document it\n- Dependencies: P9\n', 'end');
    await page.comeBack();
    await page.press(/^Approve/, question);
    await page.shows(question, /P4.*P9/);
  });

  it('saves an edited plan before it resumes', async () => {
    const { editor, project } = session;
    project.commit({ 'steps.md': PLAN });
    project.script({ builder: { write: { '{step}.txt': 'made\n' } }, 'critic:P2': objects(fault('F1')) });
    await project.cli(3, ['run', '--plan', 'steps.md', '--max-loops', '0', '--no-merge']);
    const page = await RunPage.open(editor, 'steps/1');
    await editor.openFile('steps.md');
    await editor.typeInEditor('\n### P4: Document it\n- Dependencies: []\n', 'end');
    await page.comeBack();
    await page.press('Resume');
    await untilEqual(() => project.calls('builder').some(({ context }) => context.step === 'P4'), true);
    await page.shows(page.region('Plan'), '4 of 4 approved');
    await page.says(/^Ready to accept/);
  });

  it('recommends a new list for a new brief, and leaves a skipped deliverable out of the title', async () => {
    const { project } = session;
    project.write('.adveloop/deliverables.md', '## 1. Old one\n\nIt is from another brief.\n');
    const deliverables = ['Sum', 'Mean', 'Median'].map((name) => ({ name, mode: 'build', description: name }));
    project.script({
      planner: { say: { deliverables } },
      builder: { write: { '{step}.txt': 'made\n' } },
      evaluator: { say: { passed: true, evidence: 'It ran.' } },
      'evaluator:2': { say: { passed: false, evidence: 'It crashed.' } },
    });
    await project.cli(5, ['deliver', 'Add a sum, a mean and a median', '--max-loops', '1', '--no-merge']);
    const page = await RunPage.open(session.editor, 'deliverables/1');
    const question = page.region('A question for you');
    await page.shows(question, 'not from this brief');
    await question.getByTitle('Recommended').click();
    await page.press('Approve', question);
    await page.press(/^Skip/, question);
    await page.says(/^Ready to accept/);
    await page.press('Accept');
    await page.says(/^Landed/);
    assert.match(project.subjects()[0] ?? '', /Sum, Median/);
  });

  it('takes no other document with a heading "P1: …" for a plan', async () => {
    const { editor, project } = session;
    project.commit({
      'bugs.md': '# Known bugs\n\n## P1: It crashes\n\nOften.\n\n## P1: It hangs\n\nSometimes.\n',
      'work.md': PLAN,
    });
    await editor.openFile('bugs.md');
    await editor.command('View: Split Editor Right');
    await editor.openFile('work.md');
    // The real plan was opened later, so by now both have been read.
    await editor.lens('Run plan').first().waitFor();
    assert.equal(await editor.lens('Run plan').count(), 1);
    assert.doesNotMatch(await editor.page.locator('.tab', { hasText: 'bugs.md' }).first().innerText(), /\d/);
    assert.equal(await editor.page.locator('.squiggly-error').count(), 0);
  });

  it('names the run of a tasks.md after its folder', async () => {
    const { editor, project } = session;
    project.commit({ 'specs/averages/tasks.md': '# Tasks\n\n- [ ] 1. Add the mean\n- [ ] 2. Add the median\n' });
    project.script({ builder: { write: { '{step}.txt': 'made\n' } } });
    await editor.openFile('averages/tasks.md');
    await editor.lens('Run plan').click();
    await (await RunPage.open(editor, 'averages/1')).says(/^Ready to accept/);
  });
});
