import assert from 'node:assert/strict';

import { BUGGY, FINDING, FIXED } from './support/sample.js';
import { runRow } from './support/editor.js';
import { untilEqual, useEditor } from './support/session.js';

describe('a loop in the editor', function () {
  const session = useEditor(this);

  it('starts from the palette, outlasts a reload, and lands when Accept is pressed', async () => {
    const { editor, project } = session;
    project.script({
      builder: [{ write: { 'src/mean.js': BUGGY } }],
      critic: [{ say: { verdict: 'REQUEST_CHANGES', findings: [FINDING] } }],
      fixer: [{ activity: ['Guarding the empty list'], until: 'fix', write: { 'src/mean.js': FIXED } }],
    });
    await editor.openFile('mean.md');
    await editor.command('Start adversarial loop');
    await editor.pick('The open spec');
    await editor.statusBar.getByText(/Add a mean: fix · round 1 · \d+:\d\d/).waitFor();

    await editor.showRuns();
    await editor.treeItem(/^fix 1, .*Guarding the empty list, running/).waitFor();
    await editor.treeItem(/^An empty list gives NaN.*major, open/).click();
    await untilEqual(() => editor.cursor(), { tab: 'mean.js', line: 4 });
    await editor.screenshots('running');
    await editor.command('Source Control: Focus on Changes View');
    await editor.page.locator('.scm-view .scm-input').first().waitFor();
    await untilEqual(() => editor.page.locator('.scm-view .scm-input').count(), 1); // no worktree of the run's
    await editor.showRuns();

    await editor.reload();
    await editor.statusBar.getByText('Add a mean: fix').waitFor();
    project.release('fix');
    await editor.statusBar.getByText('Add a mean: ready to accept').waitFor();
    await editor.page
      .getByLabel(/Adversarial Loop.* 1 run needs you/)
      .first()
      .waitFor();
    assert.equal(project.git('rev-list', '--count', 'main'), '1');

    await editor.treeItem(/^An empty list gives NaN, resolved/).click();
    await untilEqual(() => editor.cursor(), { tab: 'mean.js', line: 6 });

    await editor.statusBar.click();
    await editor.webview.getByRole('button', { name: 'Accept', exact: true }).click();
    await editor.treeItem(runRow('mean/1', 'landed')).waitFor();
    assert.equal(project.git('rev-list', '--count', 'main'), '2');
    assert.equal(project.git('show', 'main:src/mean.js'), FIXED.trim());
  });

  it("opens a landed finding in the user's own file, and undoes the landing in one click", async () => {
    const { editor, project } = session;
    project.writeAll({ 'src/mean.js': `// One\n// Two\n${FIXED}` });
    await editor.treeItem(/^An empty list gives NaN/).click();
    await untilEqual(() => editor.cursor(), { tab: 'mean.js', line: 8 });

    project.writeAll({ 'src/mean.js': FIXED });
    await editor.inlineAction(runRow('mean/1'), 'Undo landing');
    await editor.treeItem(runRow('mean/1', 'undone')).waitFor();
    assert.equal(project.git('rev-list', '--count', 'main'), '1');
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('shows a run from the terminal, and stops and resumes it', async () => {
    const { editor, project } = session;
    project.script({
      builder: [{ activity: ['Reading the project'], until: 'build', write: { 'src/mean.js': FIXED } }],
    });
    await project.cli(0, ['run', 'Add a mean', '--feature', 'terminal', '--detach', '--no-merge']);
    await editor.treeItem(/^build, .*Reading the project/).click();
    await editor.page.locator('.view-line', { hasText: 'Reading the project' }).waitFor();

    await editor.inlineAction(runRow('terminal/1', 'build'), 'Stop run');
    await editor.treeItem(runRow('terminal/1', 'stopped')).waitFor();
    project.release('build');
    await editor.inlineAction(runRow('terminal/1'), 'Resume run');
    await editor.notification('Add a mean: Ready to accept');
  });

  it('takes a typed sentence, and includes uncommitted work when asked to', async () => {
    const { editor, project } = session;
    project.script({ builder: [{ write: { 'src/mean.js': FIXED } }] });
    project.writeAll({ 'notes.txt': 'mine\n' });
    await editor.command('Start adversarial loop');
    await editor.pick(/Uncommitted work.*1 file left out/);
    await editor.choice(/Uncommitted work.*1 file included/).waitFor();
    await editor.answer('Start adversarial loop', 'Add an average');
    await editor.inlineAction(/^Add an average, ready to accept/, 'Accept run');
    await editor.notification('Landed as uncommitted edits');
    assert.equal(project.git('status', '--porcelain'), '?? notes.txt\n?? src/mean.js');
    assert.match(project.prompts('builder').join(), /Add an average/);
    project.git('clean', '-f');
  });

  it('takes a selection, or a picked file', async () => {
    const { editor, project } = session;
    project.script({ builder: [{ write: { 'src/mean.js': FIXED } }] });
    await editor.openFile('src/sum.js');
    await editor.command('Select All');
    await editor.command('Start adversarial loop');
    await editor.pick('The selection');
    await editor.statusBar.getByText(/export const.*ready to accept/).waitFor();
    assert.match(project.prompts('builder').join(), /export const sum/);

    await editor.command('Start adversarial loop');
    await editor.pick('Pick a file');
    await editor.pick('mean.md');
    await editor.statusBar.getByText('Add a mean #2: ready to accept').waitFor();
  });
});
