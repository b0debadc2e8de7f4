import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './support/editor.js';
import { StatsProject } from './support/stats-project.js';
import { useEditor } from './support/session.js';

describe('a newcomer with two repositories in one window', function () {
  let second: StatsProject;
  const session = useEditor(this, (project) => {
    second = new StatsProject();
    project.unseat();
    const open = join(project.home, 'both.code-workspace');
    writeFileSync(open, JSON.stringify({ folders: [{ path: project.repo }, { path: second.repo }] }));
    return {
      open,
      settings: {
        'adversarialLoop.devCmd': project.agent('dev'),
        'adversarialLoop.reviewCmd': [project.agent('review')],
      },
    };
  });
  after(() => second.dispose());

  it('is led from the empty view through the walkthrough to a free tour', async () => {
    const { editor, project } = session;
    await editor.showRuns();

    const walkthrough = editor.page.locator('.gettingStartedContainer');
    // With no welcome page at start-up, the editor reads walkthroughs only after the first is asked for.
    await eventually(async () => {
      await editor.page.getByText('open the walkthrough').click();
      await walkthrough.getByText('Decide what lands').waitFor({ timeout: 5000 });
    });
    await editor.webview.getByText('How a run goes').waitFor();
    await editor.screenshots('welcome');
    await walkthrough.getByRole('button', { name: 'Take the free tour', exact: true }).last().click();
    await editor.notification('the agents are scripted');
    await editor.treeItem(/resolved/).waitFor();
    await editor.inlineAction(/ready to accept/, 'Accept run');
    await editor.treeItem(/landed/).waitFor();
    assert.equal(project.git('status', '--porcelain', '--ignored'), '');
    assert.deepEqual(project.prompts('builder'), []);
  });

  it("has the command line in the editor's terminals, and as an MCP server", async () => {
    const { editor } = session;
    await second.run(0, '--feature', 'again', '--no-merge');
    await editor.command('Terminal: Create New Terminal');
    await editor.pick(second.root);
    await editor.typeInTerminal('adversarial list', 'again/1');
    second.write('.adversarial/config.yaml', 'max-loops: 1\n');
    await editor.typeInTerminal('adversarial doctor', 'is not committed');
    await editor.command('Terminal: Kill All Terminals');
    await editor.command('MCP: List Servers');
    await editor.choice('Adversarial Loop').waitFor();
  });
});
