import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, runRow } from './support/editor.js';
import { StatsProject } from './support/stats-project.js';
import { FIXED } from './support/sample.js';
import { useEditor } from './support/session.js';

describe('a newcomer with two repositories in one window', function () {
  let second: StatsProject;
  const session = useEditor(this, (project) => {
    second = new StatsProject();
    second.git('rm', '-r', 'package.json', 'test');
    second.git('commit', '-m', 'Have no tests');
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

  it('is asked which project, and once for a test command where none is found', async () => {
    const { editor, project } = session;
    project.script({ builder: [{ write: { 'src/mean.js': FIXED } }] });
    for (const feature of ['first', 'again']) {
      await editor.command('Start adversarial loop');
      await editor.answer('Start adversarial loop', feature);
      await editor.pick(second.root);
      if (feature === 'first') await editor.answer('No test command was found', 'node src/sum.js');
      await editor.treeItem(runRow(`${feature}/1`, 'ready to accept')).waitFor();
    }
    await editor.treeItem(`repo, ${second.root}, repository`).waitFor();
    await editor.treeItem(/^slugify, .*repository/).waitFor();
    assert.match(second.read('.adversarial-loop/again/06_test_gate.json'), /node src\/sum\.js/);
  });

  it("has the command line in the editor's terminals, and as an MCP server", async () => {
    const { editor } = session;
    await editor.command('Terminal: Create New Terminal');
    await editor.pick(second.root);
    await editor.typeInTerminal('adversarial list', 'again/1');
    await editor.command('Terminal: Kill All Terminals');
    await editor.command('MCP: List Servers');
    await editor.choice('Adversarial Loop').waitFor();
  });

  it("sees each provider's quota, and until when a run waits for it", async () => {
    const { editor, project } = session;
    const results = {
      night: { session: { used_pct: 100, resets_at: Date.now() + 3_600_000 } },
      day: { session: { used_pct: 12 } },
    };
    const folder = join(project.home, '.config/adversarial');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'quota.cjs'), `console.log(${JSON.stringify(JSON.stringify({ results }))})`);
    const provider = (alias: string) => [{ alias, cmd: project.agent('dev'), quota_check: `--${alias}` }];
    const registry = {
      dev: provider('night'),
      review: provider('day'),
      quota_cmd: `node "${join(folder, 'quota.cjs')}"`,
    };
    writeFileSync(join(folder, 'providers.yaml'), JSON.stringify(registry));

    await editor.command('Focus on Providers View');
    await editor.treeItem(/^night, rate-limited · 100% used · resets .*\d:\d\d/).waitFor();
    await editor.treeItem(/^day, OK · 12% used/).waitFor();
    await project.cli(0, ['run', 'Wait', '--feature', 'late', '--detach']);
    await editor.statusBar.getByText(/late\/1: waiting for quota until .*\d:\d\d/).waitFor();
    await editor.screenshots('providers');
  });
});
