import assert from 'node:assert/strict';
import { join } from 'node:path';
import { FIXED, PLAN, SPEC } from './support/sample.js';
import { runRow } from './support/editor.js';
import { untilEqual, useEditor } from './support/session.js';

describe('specs, plans and deliverables in the editor', function () {
  const session = useEditor(this, () => ({ settings: { 'adversarialLoop.uncommittedWork': 'leaveOut' } }));
  const lens = (title: string) => session.editor.lens(title);

  it('goes from a brief to one landed commit, through a plan with parallel steps', async () => {
    const { editor, project } = session;
    project.script({
      'spec-writer': [{ write: { 'spec.md': SPEC } }],
      'plan-writer': [{ write: { 'plan.md': PLAN } }],
      'builder:P1': [{ until: 'steps', write: { 'src/mean.js': FIXED } }],
      'builder:P2': [{ until: 'steps', write: { 'src/median.js': 'export const median = 0;\n' } }],
      'builder:P3': [{ write: { 'src/index.js': "export * from './mean.js';\n" } }],
    });
    await editor.showRuns();
    await editor.command('Start from a brief');
    await editor.answer('Start from a brief', 'Averages');

    await editor.pressInNotification('The spec is ready', 'Open document');
    await editor.typeInEditor('Keep it small.\n');
    await editor.screenshots('question');
    await editor.pressInNotification('The spec is ready', 'Answer');
    await editor.pick('Approve');
    await editor.treeItem(/^The plan is ready.*question/).click();
    await editor.pick('Approve');
    assert.match(project.prompts('plan-writer').join(), /Keep it small/);

    await editor.treeItem(/^P1: Add the mean, build/).waitFor();
    await editor.treeItem(/^P2: Add the median, build/).waitFor();
    await editor.treeItem(/^P3: Export both, not started/).waitFor();
    await editor.screenshots('steps');
    project.release('steps');
    await editor.inlineAction(runRow('averages/1', 'ready to accept'), 'Accept run');
    await editor.treeItem(runRow('averages/1', 'landed')).waitFor();
    assert.equal(project.git('rev-list', '--count', 'main'), '2');
    assert.equal(
      project.git('diff', '--name-only', 'main~', 'main', 'src'),
      'src/index.js\nsrc/mean.js\nsrc/median.js',
    );
  });

  it('runs one step from its CodeLens', async () => {
    const { editor, project } = session;
    project.reset();
    project.writeAll({ 'plan.md': PLAN });
    project.script({ builder: [{ write: { 'src/median.js': 'export const median = 0;\n' } }] });
    await editor.openFile('plan.md');
    await lens('Run plan').waitFor();
    await untilEqual(() => lens('Run this step').count(), 3);
    await lens('Run this step').nth(1).click();
    await editor.treeItem(runRow('plan/1', 'ready to accept')).waitFor();
    await editor.treeItem(/^P2: Add the median, approved/).waitFor();
    assert.equal(project.prompts('builder').length, 1);
  });

  it("shows a plan's faults while it is typed", async () => {
    const { editor } = session;
    await editor.openFile('plan.md');
    await editor.typeInEditor('### P4: Document it\n- Dependencies: P9\n', 'end');
    await editor.command('View: Focus Problems');
    await editor.page
      .locator('.markers-panel')
      .getByRole('treeitem', { name: /P4.*P9/ })
      .waitFor();
    await editor.screenshots('plan');
    await editor.command('File: Revert File');
    await editor.page.locator('[id="status.problems"][aria-label*="No Problems"]').waitFor();
    await editor.command('View: Toggle Panel Visibility');
  });

  it('plans a spec from its CodeLens', async () => {
    const { editor, project } = session;
    project.reset();
    project.writeAll({ 'averages.md': SPEC });
    project.script({ 'plan-writer': [{ write: { 'plan.md': PLAN } }] });
    await editor.openFile('averages.md');
    await lens('Run').waitFor();
    await lens('Plan').click();
    await editor.inlineAction(runRow('averages/\\d', 'ready to accept'), 'Accept run');
    await untilEqual(() => project.git('show', 'main:plan.md'), PLAN.trim());
  });

  it('shows the whole list of deliverables before it is approved, and runs one again from its CodeLens', async () => {
    const { editor, project } = session;
    const deliverables = ['Sum', 'Mean', 'Median'].map((name) => ({
      name,
      mode: 'review',
      description: `${name} works.`,
    }));
    project.script({
      planner: [{ say: { deliverables } }],
      evaluator: [{ say: { passed: true, evidence: 'It printed 3.' } }],
    });
    await editor.command('Split a brief into deliverables');
    await editor.answer('Split a brief into deliverables', 'Statistics');
    await editor.pressInNotification('These are the deliverables', 'Answer');
    await editor.dialog.getByText('Median works.').waitFor();
    await editor.dialog.getByRole('button', { name: 'Approve' }).click();
    await editor.treeItem(runRow('deliverables/1', 'approved')).waitFor();

    await editor.openFile(join(project.repo, '.adveloop/deliverables.md'));
    await lens('Run this deliverable').nth(1).click();
    await editor.treeItem(runRow('deliverables/2', 'approved')).waitFor();
    assert.equal(project.prompts('evaluator').length, 4);
  });
});
