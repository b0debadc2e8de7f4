import assert from 'node:assert/strict';
import { runRow } from './support/editor.js';
import { RunPage } from './support/run-page.js';
import { PLAN } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('the front door', function () {
  const session = useEditor(this);
  beforeEach(() => {
    session.project.reset();
    session.project.script({});
  });
  const typed = () => session.editor.quickInput.locator('input.input');
  const reopen = (row: string | RegExp) => async () => {
    await session.editor.command('Start adversarial loop');
    await session.editor.choice(row).waitFor();
  };

  it('says first that there is no agent, and keeps the sentence while agents are chosen', async () => {
    const { editor, project } = session;
    project.unseat();
    project.write('notes.txt', 'mine\n');
    await editor.command('Start adversarial loop');
    await editor.choice('No agent is configured').waitFor();
    await editor.screenshots('door-no-agent', reopen('No agent is configured'));
    await editor.answer('Start adversarial loop', 'Add a motto');
    await editor.chooseAgents(project.agent('dev'), project.agent('review'));

    await editor.choice(/Agents.*builds, reviews/).waitFor();
    assert.equal(await typed().inputValue(), 'Add a motto');
    await typed().press('Enter');
    await editor.statusBar.getByText('Add a motto: ready to accept').waitFor();
  });

  it('says that there is no agent before a short cut asks anything', async () => {
    const { editor, project } = session;
    project.unseat();
    project.write('plan.md', PLAN);
    await editor.openFile('plan.md');
    await editor.lens('Run plan').click();
    const said = await editor.notification('No agent is configured');
    await said.getByRole('button', { name: 'Choose agents' }).waitFor();
    assert.doesNotMatch(await said.innerText(), /--/);
  });

  it('shows what it will use, takes changes to that, and loses no word', async () => {
    const { editor, project } = session;
    project.write('notes.txt', 'mine\n');
    await editor.command('Start adversarial loop');
    for (const shown of [/Repository\s*repo, on main/, /Gates\s*npm test/, /1 file left out/])
      await editor.choice(shown).waitFor();
    assert.equal(await typed().inputValue(), '');
    await typed().fill('Describe the averages');
    await editor.choice(/Describe the averages.*Press Enter to start in repo/).waitFor();
    await editor.screenshots('door', reopen(/Gates\s*npm test/));
    await typed().press('Escape');

    await editor.command('Start adversarial loop');
    await editor.pick(/Method\s*Build it/);
    await editor.pick('Only write a spec');
    await editor.choice(/Method\s*Only write a spec/).waitFor();
    project.script({ 'spec-writer': { write: { 'spec.md': '# Averages\n\n- R1: A mean.\n- AC1: It is there.\n' } } });
    await editor.pick('Describe the averages');
    await editor.statusBar.getByText(/Describe.*: ready to accept/).waitFor();
    assert.match(project.prompts('spec-writer').join(), /Describe the averages/);
  });

  it('opens a configuration file at its mistake', async () => {
    const { editor, project } = session;
    project.write('../home/.config/adversarial/config.yaml', '# Mine\nmax-lops: 2\n');
    await editor.command('Start adversarial loop');
    await editor.pick('unknown key "max-lops"');
    await editor.pressInNotification('max-lops', 'Open file');
    await untilEqual(() => editor.cursor(), { tab: 'config.yaml', line: 2 });
  });

  it('refuses an agent that does not exist, and says how to get one that is not installed', async () => {
    const { editor, project } = session;
    const saved = () => project.read('../home/.config/adversarial/config.yaml');
    const before = saved();
    await editor.command('Choose agents');
    await editor.pick('Another command');
    await editor.answer('Agent command', 'no-such-agent --print');
    await editor.quickInput.getByText('The program "no-such-agent" was not found').waitFor();
    await typed().press('Escape');

    await editor.command('Choose agents');
    await editor.pick('Codex');
    await editor.notification(/Press Enter in the terminal to install Codex.*sign in.*choose it again/);
    await editor.screenshots('install-agent');
    await editor.command('Terminal: Kill All Terminals');
    assert.equal(saved(), before);
  });

  it('starts one run for a double click on Run plan', async () => {
    const { editor, project } = session;
    project.commit({ 'twice.md': PLAN });
    project.script({ builder: { write: { '{step}.txt': 'made\n' } } });
    await editor.openFile('twice.md');
    await editor.lens('Run plan').dblclick();
    const page = await RunPage.open(editor, 'twice/1');
    await page.says(/^Ready to accept/);
    assert.equal(await editor.treeItem(runRow('twice/2')).count(), 0);
    assert.equal(project.calls('builder').length, 3);
  });
});
