import assert from 'node:assert/strict';
import { join } from 'node:path';
import { disputes, fault, objects } from '../support/project.js';
import { eventually } from './support/editor.js';
import { finishedRun, QUIET, type RunPage } from './support/run-page.js';
import { numbered } from './support/sample.js';
import { useEditor } from './support/session.js';

describe('trying a change before it lands', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());
  afterEach(() => session.editor.command('Terminal: Kill All Terminals'));

  /** Opens the terminal, and gives its folder. */
  async function tryOut(page: RunPage, id: string): Promise<string> {
    await page.press('Try in a terminal');
    await session.editor.typeInTerminal('git branch --show-current', `loop/${id}`);
    return session.project.tryOutFolder(id) ?? assert.fail('The run has no try-out.');
  }

  it('lands no ticked hunk while the try-out holds an edit, and has the edit reviewed', async () => {
    const { editor, project } = session;
    project.commit({ 'list.txt': numbered() });
    const edits = { 1: 'top', 15: 'middle', 30: 'bottom' };
    const page = await finishedRun(session, 'hunks', 0, { builder: { write: { 'list.txt': numbered(edits) } } });
    project.write(join(await tryOut(page, 'hunks/1'), 'list.txt'), numbered({ ...edits, 8: 'line 8\nadded' }));
    await editor.command('View: Toggle Panel Visibility');

    await page.press('Choose what to land');
    await page.body.getByRole('checkbox', { name: 'Land hunk 2 of list.txt' }).check();
    await page.press('Accept selected');
    await editor.pressInNotification('You have edited list.txt', 'Resume');
    await page.line('added').waitFor();
    await page.says(/^Ready to accept/);
    assert.match(project.prompts('verifier').join(), /\+added/);
    assert.equal(project.read('list.txt'), numbered());
  });

  it('lands no edit by an override that did not name it', async () => {
    const { editor, project } = session;
    const script = { critic: objects(fault('F1')), fixer: { say: 'No.' }, verifier: disputes };
    const page = await finishedRun(session, 'broken', 3, script, '--max-loops', '1');
    project.write(join(await tryOut(page, 'broken/1'), 'src/sum.js'), 'export const sum = () => 0;\n');

    await page.press('Accept anyway…');
    await editor.dialog.getByRole('button', { name: 'Land without approval' }).click();
    await editor.pressInNotification('You have edited src/sum.js', 'Resume');
    await page.says(/^Not approved.*test gate.*failed/);
    assert.deepEqual(project.subjects(), ['Start']);
  });

  it("runs the tests with the project's dependencies, and opens again after an undo", async () => {
    const { editor, project } = session;
    project.commit({
      '.gitignore': 'node_modules\n',
      'test/greet.test.js': "import greeting from 'greeting';\nconsole.log(greeting);\n",
    });
    project.write('node_modules/greeting/index.js', "module.exports = 'hello from a dependency';\n");
    const page = await finishedRun(session, 'again', 0, {});
    await tryOut(page, 'again/1');
    await editor.typeInTerminal('npm test | grep hello', 'hello from a dependency');

    await page.press('Accept');
    await page.says(/^Landed/);
    await page.press('Undo');
    await page.says('undone');
    await page.press('Try in a terminal');
    await editor.page.locator('.terminal-tabs-entry').nth(1).waitFor();
    await editor.typeInTerminal('echo tried > tried.txt; git branch --show-current', 'loop/again/1');
    await page.press('Accept');
    await editor.notification('You have edited tried.txt');
    await eventually(() => assert.ok(!project.has('motto.txt')));
  });
});
