import assert from 'node:assert/strict';
import { outcomeOf } from '../../src/model/life.js';
import { eventually, runRow } from './support/editor.js';
import { disputes, type Script } from '../support/project.js';
import { BUGGY, FINDING, FIXED, HOSTILE } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('deciding on a run in the editor', function () {
  const session = useEditor(this);

  /** Runs to its verdict in the terminal, from the project's first commit. */
  async function finishedRun(feature: string, script: Script, ...flags: string[]): Promise<void> {
    const { editor, project } = session;
    project.reset();
    project.script(script);
    await project.start(['run', '--spec', 'mean.md', '--feature', feature, '--no-merge', ...flags]).done;
    await editor.showRuns();
    await editor.expand(runRow(`${feature}/1`));
  }
  const rejectedRun = (feature: string, findings: object[]) =>
    finishedRun(
      feature,
      {
        builder: [{ write: { 'src/mean.js': BUGGY } }],
        critic: [{ say: { verdict: 'REQUEST_CHANGES', findings } }],
        fixer: { say: 'It is right as it is.' },
        verifier: disputes,
      },
      '--max-loops',
      '1',
      '--no-arbiter',
    );

  it('shows findings in the diff and in Problems, and sends a comment through another round', async () => {
    const { editor, project } = session;
    const { page } = editor;
    await rejectedRun('comment', [FINDING]);
    await editor.inlineAction(runRow('comment/1', 'not approved'), 'Review diff');
    await page.locator('.multiDiffEntry', { hasText: 'mean.js' }).waitFor();
    await page.locator('.review-widget .comment-body', { hasText: 'mean([]) divides 0 by 0.' }).waitFor();
    await editor.command('View: Focus Problems');
    await page
      .locator('.markers-panel')
      .getByRole('treeitem', { name: /An empty list gives NaN.* line 4/ })
      .waitFor();
    await editor.screenshots('diff');
    await editor.command('View: Toggle Panel Visibility');

    await page.locator('.multiDiffEntry .modified .view-line', { hasText: 'export function' }).first().click();
    await page.locator('.multiDiffEntry .modified .comment-range-glyph.line-hover').click();
    await editor.comment('Say what it returns', 'Add as finding');
    await editor.treeItem(/^Say what it returns, src\/mean.js:3/).waitFor();

    project.script({ fixer: [{ write: { 'src/mean.js': FIXED } }] });
    await editor.contextAction(runRow('comment/1'), 'Request changes');
    await editor.answer('Request changes: ', '');
    await editor.treeItem(runRow('comment/1', 'ready to accept')).waitFor();
    assert.match(project.prompts('fixer').join(), /Say what it returns/);
    await page.locator('[id="status.problems"][aria-label*="No Problems"]').waitFor();
  });

  it('opens the worktree in a new window', async () => {
    const { editor } = session;
    await finishedRun('window', { builder: [{ write: { 'tried.txt': 'here\n' } }] });
    const opened = editor.page.context().waitForEvent('page');
    await editor.contextAction(runRow('window/1'), 'Try in a new window');
    const other = await opened;
    await other.getByRole('treeitem', { name: 'tried.txt' }).waitFor({ timeout: 120_000 });
    await other.close();
  });

  it('dismisses from a thread, and lists and withdraws the dismissal', async () => {
    const { editor } = session;
    await rejectedRun('dismiss', [FINDING]);
    await editor.treeItem(/^An empty list gives NaN.*major, open/).click();
    await editor.page.locator('.review-thread-reply-button:visible').click();
    await editor.comment('Callers never pass an empty list', 'Dismiss finding');
    await editor.treeItem(/^An empty list gives NaN, dismissed/).waitFor();

    await editor.command('Show dismissed findings');
    await editor.pick('Callers never pass an empty list');
    await editor.confirmPicks();
    await editor.notification('1 dismissal withdrawn');
  });

  it('keeps hostile markup as text, and names what is open before an override', async () => {
    const { editor, project } = session;
    const { page } = editor;
    await rejectedRun('hostile', [{ ...FINDING, summary: HOSTILE, evidence: HOSTILE }]);
    await editor.treeItem(HOSTILE).click();
    const body = page.locator('.review-widget .comment-body', { hasText: HOSTILE });
    await body.waitFor();
    const hover = page.locator('.monaco-hover', { hasText: HOSTILE });
    await eventually(async () => {
      await editor.statusBar.hover();
      await editor.treeItem(HOSTILE).hover();
      await hover.waitFor({ timeout: 5000 });
    });
    assert.equal(
      await body.or(hover).or(editor.treeItem(HOSTILE)).locator('a[data-href], a[href], img, .codicon-bug').count(),
      0,
    );

    await editor.contextAction(runRow('hostile/1'), 'Accept run');
    await editor.dialog.getByText(`major: ${HOSTILE}`).waitFor();
    await editor.screenshot('override');
    await editor.dialog.getByRole('button', { name: 'Cancel' }).click();
    assert.equal(project.git('rev-list', '--count', 'main'), '1');
    await editor.contextAction(runRow('hostile/1'), 'Accept run');
    await editor.dialog.getByRole('button', { name: 'Land without approval' }).click();
    await editor.notification('by your override, without an approval');
    assert.equal(project.git('show', 'main:src/mean.js'), BUGGY.trim());

    await finishedRun('blocked', { builder: [{ say: { blocked: HOSTILE } }] });
    const notice = await editor.notification('openSettings');
    assert.equal(await notice.locator('.notification-list-item-message').locator('a, img').count(), 0);
  });

  it('accepts one file, and leaves the rest on the branch', async () => {
    const { editor, project } = session;
    await finishedRun('part', { builder: [{ write: { 'src/mean.js': FIXED, 'extra.txt': 'extra\n' } }] });
    await editor.expand('Changes');
    await editor.treeItem(/^extra.txt, added/).click();
    await editor.page.locator('.view-line', { hasText: 'extra' }).waitFor();
    await editor.inlineAction(/^mean.js, added/, 'Accept files');
    await editor.notification('A part of it has landed');
    assert.equal(project.git('diff', '--name-only', 'main~', 'main'), 'src/mean.js');
    assert.equal(project.git('show', 'loop/part/1:extra.txt'), 'extra');
  });

  it('offers to update and resolve a conflict with the parent branch', async () => {
    const { editor, project } = session;
    const fixer = [{ write: { 'mean.md': '# Both\n' } }];
    await finishedRun('conflict', { builder: [{ write: { 'mean.md': '# Theirs\n' } }], fixer });
    project.writeAll({ 'mean.md': '# Mine\n' });
    project.git('commit', '-am', 'Retitle');
    await editor.inlineAction(runRow('conflict/1'), 'Accept run');
    await editor.pressInNotification('did not land', 'Update and resolve');
    await editor.treeItem(/conflict in mean.*resolved/).waitFor();
    await untilEqual(() => outcomeOf(project.state('conflict/1'))?.verdict, 'APPROVED');
    await editor.inlineAction(runRow('conflict/1', 'ready to accept'), 'Accept run');
    await untilEqual(() => project.git('show', 'main:mean.md'), '# Both');
  });

  it('rejects with a reason, and filters what needs nobody', async () => {
    const { editor } = session;
    await finishedRun('unwanted', { builder: [{ write: { 'extra.txt': 'extra\n' } }] });
    await editor.contextAction(runRow('unwanted/1'), 'Reject run');
    await editor.answer('Reject: ', 'Not needed');
    await editor.treeItem(runRow('unwanted/1', 'rejected by you')).waitFor();
    await editor.command('Collapse All');
    await editor.screenshots('tree');

    await editor.command('Filter runs and findings');
    await editor.pick('Only runs that are working or need me');
    await editor.confirmPicks();
    await editor.treeItem(runRow('unwanted/1')).waitFor({ state: 'detached' });
    await editor.treeItem(runRow('part/1')).waitFor();
    await editor.command('Adversarial Loop: Clear filter');
    await editor.treeItem(runRow('unwanted/1')).waitFor();
  });
});
