import assert from 'node:assert/strict';
import { runRow } from './support/editor.js';
import { untilEqual, useEditor } from './support/session.js';

describe('the queue in the editor', function () {
  const session = useEditor(this);

  it('takes tasks, lets the user arrange them, and sums them up with one action each', async () => {
    const { editor, project } = session;
    project.reset();
    project.script({
      builder: [
        { until: 'arranged', write: { 'quince.txt': 'x\n' }, say: { assumptions: ['Quinces are <b>ripe</b>'] } },
        { exit: 1 },
        { write: { 'sloe.txt': 'x\n' } },
      ],
    });
    const group = (name: string) => editor.webview.getByRole('region', { name });
    const row = (within: string, name: string) => group(within).getByRole('listitem', { name });
    const press = (within: string, task: string, name: string) =>
      row(within, task).getByRole('button', { name }).click();
    async function add(task: string): Promise<void> {
      await editor.command('Add to the queue');
      await editor.answer('Add to the queue', task);
      await editor.webview.getByRole('listitem', { name: task }).waitFor();
    }

    await add('Add a quince');
    await editor.notification('Queued tasks land by themselves');
    for (const task of ['Add a medlar', 'Add a sloe']) await add(task);
    await press('Waiting in the queue', 'Add a sloe', 'Move up');
    await untilEqual(
      () => group('Waiting in the queue').locator('.link').allInnerTexts(),
      ['Add a sloe', 'Add a medlar'],
    );
    await editor.screenshots('queue');
    await press('Waiting in the queue', 'Add a medlar', 'Remove from the queue');
    await row('Ended with nothing to land', 'Add a medlar').waitFor();
    await editor.showRuns();
    await editor.contextAction(runRow('add-a-sloe/1', 'queued'), 'Send a comment');
    await editor.answer('What should the agents know', 'Wait for the frost');
    await untilEqual(() => project.state('add-a-sloe/1').comments.length, 1);

    project.release('arranged');
    await row('Landed', 'Add a quince').getByText('Assumed: Quinces are <b>ripe</b>').waitFor();
    await row('Needs you', 'Add a sloe').waitFor();
    await editor.screenshots('morning');
    await press('Needs you', 'Add a sloe', 'Resume');
    await row('Landed', 'Add a sloe').waitFor();
    assert.match(project.prompts('builder').at(-1) ?? '', /Wait for the frost/);
    assert.equal(project.git('rev-list', '--count', 'main'), '3');

    await editor.webview.getByRole('button', { name: 'Mark as seen' }).click();
    await editor.webview.getByText('Nothing has run since the last summary').waitFor();
  });
});
