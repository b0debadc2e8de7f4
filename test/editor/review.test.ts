import assert from 'node:assert/strict';
import { BUGGY, FINDING, FIXED, PLAN, PROOF } from './support/sample.js';
import { runRow } from './support/editor.js';
import { untilEqual, useEditor } from './support/session.js';

const FALSE_ALARM = { id: 'F2', severity: 'major', file: 'notes.txt', line: 1, summary: 'The notes have no title' };

describe('reviewing existing work in the editor', function () {
  const session = useEditor(this);

  it('reviews a dirty tree, dismisses one finding, fixes another with a proof, and commits nothing', async () => {
    const { editor, project } = session;
    project.writeAll({ 'src/mean.js': BUGGY, 'notes.txt': 'mine\n' });
    project.git('add', 'notes.txt');
    project.script({
      critic: [{ say: { verdict: 'REQUEST_CHANGES', findings: [{ ...FINDING, proof: PROOF }, FALSE_ALARM] } }],
      fixer: [{ write: { 'src/mean.js': FIXED } }],
    });
    await editor.command('Source Control: Focus on Changes View');
    await editor.viewAction('Review my changes');
    await editor.statusBar.getByText(/Review: Your uncommitted.*: 2 open findings/).waitFor();

    await editor.showRuns();
    await editor.treeItem(/^An empty list gives NaN/).click();
    await untilEqual(() => editor.cursor(), { tab: 'mean.js', line: 4 });
    await editor.page.locator('.review-widget .comment-body', { hasText: 'divides 0 by 0' }).waitFor();
    await editor.screenshots('review');

    await editor.inlineAction(/^The notes have no title/, 'Dismiss findings');
    await editor.answer('Dismiss finding', 'They are only notes');
    await editor.treeItem(/^The notes have no title, dismissed/).waitFor();
    await editor.inlineAction(/^An empty list gives NaN/, 'Fix findings');
    await editor.treeItem(/^An empty list gives NaN.*resolved, proof passes/).waitFor();
    assert.equal(project.read('src/mean.js'), BUGGY);

    await editor.inlineAction(runRow('review/1', 'ready to accept'), 'Accept run');
    await editor.treeItem(runRow('review/1', 'landed')).waitFor();
    assert.deepEqual([project.read('src/mean.js'), project.read(PROOF.path)], [FIXED, PROOF.content]);
    assert.equal(project.git('status', '--porcelain'), `A  notes.txt\n?? src/mean.js\n?? ${PROOF.path}`);
    assert.equal(project.git('rev-list', '--count', 'main'), '1');
  });

  it('reviews a range, and plans the fixes', async () => {
    const { editor, project } = session;
    project.reset();
    project.writeAll({ 'src/mean.js': BUGGY });
    project.git('add', '.');
    project.git('commit', '-m', 'Add a mean');
    project.script({
      critic: [{ say: { verdict: 'REQUEST_CHANGES', findings: [FINDING] } }],
      'plan-writer': [{ write: { 'plan.md': PLAN.replace('Covers R1', 'Covers F1') } }],
    });
    await editor.command('Review a branch or a range');
    await editor.answer('Review a branch or a range', 'HEAD~1..HEAD');
    await editor.contextAction(runRow('review/2', '1 open finding'), 'Plan fixes');
    await editor.treeItem(runRow('review-fixes/1', 'ready to accept')).waitFor();
    assert.match(project.prompts('plan-writer').join(), /An empty list gives NaN/);
  });

  it('reviews one file, and changes against a plan', async () => {
    const { editor, project } = session;
    project.script({});
    await editor.openFile('src/sum.js');
    await editor.command('Review this file');
    await editor.treeItem(runRow('review/3', 'approved')).waitFor();
    assert.match(project.prompts('critic').join(), /\+export const sum/);

    project.writeAll({ 'plan.md': PLAN, 'src/mean.js': FIXED });
    await editor.openFile('plan.md');
    await editor.command('Check my changes against a plan');
    await editor.pick('The open plan');
    await untilEqual(() => project.prompts('critic').at(1)?.includes('Add the median'), true);
  });
});
