import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually, runRow } from './support/editor.js';
import { QUIET } from './support/run-page.js';
import { untilEqual, useEditor } from './support/session.js';

describe('a window with several projects', function () {
  const session = useEditor(this, (project) => {
    project.git('worktree', 'add', '-b', 'side', '../linked');
    for (const name of ['code/alpha', 'code/team/beta', 'fresh']) {
      project.write(`../${name}/main.js`, `// The code of ${name}.\n`);
      project.git('-C', `../${name}`, 'init', '--initial-branch=main');
      if (name === 'fresh') continue;
      project.git('-C', `../${name}`, 'add', '.');
      project.git('-C', `../${name}`, 'commit', '-m', 'Start');
    }
    const folders = ['repo', 'linked', 'code', 'fresh'].map((name) => ({ path: join(project.root, name) }));
    return { ...QUIET, open: project.write('../all.code-workspace', JSON.stringify({ folders })) };
  });
  const ready = (title: string) => session.editor.statusBar.getByText(`${title}: ready to accept`).waitFor();

  it('asks which repository, and offers those inside a folder in place of the folder', async () => {
    const { editor, project } = session;
    await editor.start('First', /Repository\s*choose one/);
    await editor.quickInput.getByText('Which repository?').waitFor();
    const names = editor.quickInput.locator('.monaco-list-row .label-name:visible');
    await untilEqual(
      async () => (await names.allInnerTexts()).filter(Boolean),
      ['repo', 'linked', 'alpha', 'beta', 'fresh'],
    );
    await editor.pick('beta');
    await ready('First');
    assert.ok(project.has('../code/team/beta/.adversarial-loop/first'));
    assert.ok(!project.has('../code/.git'));
  });

  it("names the open file's repository, and lets the user take another", async () => {
    const { editor, project } = session;
    await editor.openFile('alpha/main.js');
    await editor.command('Start adversarial loop');
    await editor.pick(/Repository\s*alpha, on main/);
    await editor.pick(project.repo);
    await editor.choice(/Repository\s*repo, on main/).waitFor();
    await editor.answer('Start adversarial loop', 'Second');
    await ready('Second');
    assert.equal(project.state('second/1').origin.checkout, project.repo);
  });

  it('keeps the runs and the uncommitted work of a linked worktree apart', async () => {
    const { editor, project } = session;
    project.write('../linked/draft.txt', 'mine\n');
    await editor.openFile('linked/mean.md');
    await editor.start('Third', /Repository\s*linked, on side/, /1 file left out/);
    await ready('Third');

    await editor.showRuns();
    const rows = editor.page.getByRole('tree', { name: 'Runs' }).locator('[aria-level="1"], [aria-level="2"]');
    const names = async () => (await rows.locator('.label-name').allInnerTexts()).join(' ');
    await eventually(async () => assert.match(await names(), /^(?=.*linked Third( |$))(?=.*repo Second( |$))/));
    await editor.screenshots('tree-projects');
    await editor.inlineAction(runRow('third/1'), 'Accept run');
    await untilEqual(() => [project.has('../linked/motto.txt'), project.has('motto.txt')], [true, false]);
  });

  it('gives the builder the files of a repository that has no commit', async () => {
    const { editor, project } = session;
    project.script({ builder: { js: "fs.copyFileSync('main.js', 'copy.js')" } });
    await editor.openFile('fresh/main.js');
    await editor.start('Fourth', /Repository\s*fresh/);
    await ready('Fourth');
    await editor.webview.getByRole('button', { name: 'Accept', exact: true }).click();
    await untilEqual(() => project.read('../fresh/copy.js'), '// The code of fresh.\n');
  });
});
