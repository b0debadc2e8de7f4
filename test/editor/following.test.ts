// The status bar, notifications, Problems and the Agents view, while runs and files change.
import assert from 'node:assert/strict';
import { approves, objects } from '../support/project.js';
import { runRow } from './support/editor.js';
import { extensionHostLog } from './support/launch.js';
import { liveRun, RunPage } from './support/run-page.js';
import { BUGGY, FINDING } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('following runs in the editor', function () {
  const session = useEditor(this);
  beforeEach(() => session.project.reset());

  /** The lines of the findings in Problems. */
  async function problemLines(): Promise<number[]> {
    const rows = session.editor.page.locator('.markers-panel').getByRole('treeitem', { name: FINDING.summary });
    return (await rows.allInnerTexts()).map((text) => Number(/Ln (\d+)/.exec(text)?.[1]));
  }

  function withoutQuota(): void {
    const { project } = session;
    const results = { night: { session: { used_pct: 100, resets_at: Date.now() + 5 * 3_600_000 } } };
    const checker = project.write('../quota.cjs', `console.log(${JSON.stringify(JSON.stringify({ results }))})`);
    const provider = (alias: string) => [{ alias, cmd: project.agent(alias), quota_check: `--${alias}` }];
    const registry = { dev: provider('night'), review: provider('spare'), quota_cmd: `node "${checker}"` };
    const file = project.write('../providers.yaml', JSON.stringify(registry));
    project.configure({ 'dev-cmd': undefined, 'provider-config': file });
  }

  it('shows an older run that waits, when the newest needs nobody', async () => {
    const { editor, project } = session;
    await project.cli(0, ['run', 'Older', '--no-merge']);
    await project.cli(0, ['run', 'Newer']);
    await editor.notification('Newer: Landed');
    await editor.statusBar.getByText('Older: ready to accept').waitFor();
    await project.cli(0, ['reject', 'older/1']);
    await editor.statusBar.getByText('Loop', { exact: true }).waitFor();
  });

  it('closes the notification of a question that is answered elsewhere', async () => {
    const { editor, project } = session;
    await project.cli(5, ['run', 'Costly', '--max-cost', '0', '--no-merge']);
    await editor.page.locator('.notification-toast', { hasText: 'Allow $1.00 more' }).waitFor();
    await editor.screenshots('notification-question');
    await editor.notification('Costly: The run has cost');
    await project.cli(0, ['answer', 'costly/1', 'more']);
    await editor.withoutNotification('Costly: The run has cost');
  });

  it('lists the agents in use, and a provider that is skipped as that', async () => {
    const { editor } = session;
    const rows = editor.page.getByRole('tree', { name: 'Agents' }).getByRole('treeitem');
    await editor.command('Focus on Agents View');
    await editor.treeItem('scripted-agent.mjs, builds, reviews').waitFor();
    assert.equal(await rows.count(), 1);

    withoutQuota();
    await editor.treeItem(/^night, builds · out of quota · 100% used · resets .*\d:\d\d/).waitFor();
    await editor.treeItem('scripted-agent.mjs, reviews').waitFor();
    await editor.treeItem('spare, not used').waitFor();
  });

  it('tells of a wait for quota, and goes on with other agents', async () => {
    const { editor, project } = session;
    withoutQuota();
    const page = await liveRun(session, 'late', {}, ['run', 'Late']);
    await page.shows(page.region('The agents are out of quota'), 'tries again by itself', 'Switch agents');
    await editor.statusBar.getByText(/Late: waiting for quota until .*\d:\d\d/).waitFor();
    await editor.screenshots('page-quota');
    await editor.pressInNotification('Late: The agents are out of quota', 'Switch agents');
    await editor.chooseAgents(project.agent('other'), project.agent('review'));
    await page.says(/^Ready to accept/);
    await editor.withoutNotification('out of quota');
    assert.equal(project.calls('builder').at(-1)?.name, 'other');
  });

  it('keeps a blocker in Problems until a later review has read its file', async () => {
    const { editor, project } = session;
    project.write('src/mean.js', BUGGY);
    project.script({ critic: [objects({ ...FINDING, severity: 'blocker' }), approves] });
    await editor.command('Review my changes');
    await editor.statusBar.getByText('1 open finding').waitFor();
    await editor.openFile('src/sum.js');
    await editor.command('Review this file');
    await editor.showRuns();
    await editor.treeItem(runRow('review/2', 'approved')).waitFor();
    await editor.command('View: Focus Problems');
    await untilEqual(problemLines, [4]);

    await editor.openFile('src/mean.js');
    await editor.command('Review this file');
    await untilEqual(problemLines, []);
  });

  it('moves a finding with its line through typing, outside edits and a switch of branch', async () => {
    const { editor, project } = session;
    project.git('switch', '-c', 'mean');
    project.commit({ 'src/mean.js': BUGGY });
    project.script({ critic: objects(FINDING) });
    await project.cli(3, ['review', '--feature', 'moving']);
    const page = await RunPage.open(editor, 'moving/1');
    await editor.command('View: Focus Problems');
    await untilEqual(problemLines, [4]);

    project.commit({ 'src/mean.js': `// One\n// Two\n${BUGGY}` });
    await untilEqual(problemLines, [6]);
    await editor.treeItem(/^An empty list gives NaN, src\/mean.js:6/).waitFor();
    await page.press('src/mean.js:6', page.finding('F1'));
    await editor.typeInEditor('// Zero\n');
    await untilEqual(problemLines, [7]);
    await editor.command('Revert and Close Editor');

    project.git('switch', 'main');
    await untilEqual(problemLines, []);
    project.commit({ 'src/mean.js': 'export const other = 1;\n'.repeat(9) });
    project.git('switch', 'mean');
    await untilEqual(problemLines, [6]);
    project.git('switch', 'main');
    await untilEqual(problemLines, []);
  });

  it('has logged no error since it was activated', () => {
    assert.match(extensionHostLog(), /adversarial-loop/);
    assert.doesNotMatch(
      extensionHostLog(),
      /PendingMigrationError[^]{0,600}adversarial-loop|\[error\].*adversarial-loop/,
    );
  });
});
