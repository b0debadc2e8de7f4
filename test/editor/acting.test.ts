// Whatever the tree, the page or a notification offers works, also after other actions.
import assert from 'node:assert/strict';
import { disputes, fault, gateThat, objects } from '../support/project.js';
import { runRow } from './support/editor.js';
import { finishedRun, QUIET, RunPage } from './support/run-page.js';
import { BUGGY, FINDING, FIXED, PLAN } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('acting on a run in the editor', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  const TWO_FILES = { builder: { write: { 'motto.txt': 'slow\n', 'extra.txt': 'extra\n' } } };

  async function acceptFile(page: RunPage, path: string): Promise<void> {
    await page.press('Choose what to land');
    await page.body.getByRole('checkbox', { name: `Land ${path}` }).check();
    await page.press('Accept selected');
  }

  it('shows only what is left after a part has landed, and has landed once nothing is', async () => {
    const { editor, project } = session;
    const page = await finishedRun(session, 'parts', 0, TWO_FILES);
    await acceptFile(page, 'extra.txt');
    await page.region('Part of the change landed').waitFor();
    await page.region('extra.txt').waitFor({ state: 'detached' });
    await editor.expand(runRow('parts/1'));
    await editor.expand('Left to land');
    await editor.treeItem(/^motto.txt, added/).waitFor();
    assert.equal(await editor.treeItem(/^extra.txt/).count(), 0);
    await editor.screenshots('page-partly-landed');
    await page.press('Open the diff editor');
    await untilEqual(
      () => editor.page.locator('.multiDiffEntry .label-name', { hasText: '.txt' }).allInnerTexts(),
      ['motto.txt'],
    );

    await page.comeBack();
    await acceptFile(page, 'motto.txt');
    await page.says(/^Landed/);
    await editor.treeItem(runRow('parts/1', 'landed')).waitFor();
    assert.deepEqual([project.has('motto.txt'), project.has('extra.txt')], [true, true]);
  });

  it('says of each landing whether it had an approval', async () => {
    const { editor } = session;
    const script = { ...TWO_FILES, critic: objects(fault('F1')) };
    const page = await finishedRun(session, 'mixed', 3, script, '--max-loops', '0');
    await acceptFile(page, 'extra.txt');
    await editor.dialog.getByRole('button', { name: 'Land without approval' }).click();
    await page.region('Part of the change landed by your override').waitFor();
    await page.press('Request changes');
    await page.press('Start another round');
    await page.says(/^Ready to accept/);
    await page.press('Accept');
    await page.says('1 part with an approval, and 1 by your override');
    await page.region('Landed').waitFor();
    await editor.screenshots('page-mixed-landings');
  });

  it('calls a comment on an approved run a request for changes, with a button that sends it', async () => {
    const { editor, project } = session;
    const page = await finishedRun(session, 'comment', 0, {});
    await page.press('Comment on line 1');
    await page.body.getByRole('textbox').fill('Make it longer.');
    await page.press('Add comment');
    await page.says(/^Changes requested/);
    await editor.treeItem(runRow('comment/1', 'changes requested')).waitFor();
    await editor.screenshots('page-commented');
    await page.press('Resume');
    await page.says(/^Ready to accept/);
    assert.match(project.prompts('fixer').join(), /Make it longer/);
  });

  it('opens a finding again when its dismissal is withdrawn', async () => {
    const { editor } = session;
    const script = { critic: objects(fault('F1')), fixer: { say: 'No.' }, verifier: disputes };
    const page = await finishedRun(session, 'withdrawn', 3, script, '--max-loops', '1');
    await page.press('Dismiss…', page.finding('F1'));
    await page.body.getByRole('textbox').fill('It is only a motto.');
    await page.press('Dismiss finding');
    await page.shows(page.finding('F1'), 'Dismissed');

    await editor.command('Show dismissed findings');
    await editor.pick('It is only a motto');
    await editor.confirmPicks();
    await editor.treeItem(runRow('withdrawn/1', 'not approved · 1 open finding')).waitFor();
    assert.ok(!(await page.offers()).includes('Accept'));
  });

  it("asks the page's question about a risky fix when the fix starts in the tree", async () => {
    const { editor, project } = session;
    project.write('src/mean.js', BUGGY);
    const results = [{ id: 'F1', verdict: 'confirm', regression_risk: 'high', reason: 'Callers rely on it.' }];
    project.script({ critic: objects(FINDING), validator: { say: { results } } });
    project.configure({ 'validator-cmd': project.agent('validator') });
    await project.cli(3, ['review', '--feature', 'risky', '--no-merge']);
    const page = await RunPage.open(editor, 'risky/1');
    await editor.inlineAction(runRow('risky/1'), 'Fix findings');
    await page.shows(page.region('A question for you'), 'may be risky', FINDING.summary);
    assert.deepEqual(project.calls('fixer'), []);
    await page.press('Leave them open, unfixed');
    await page.says(/^Not approved/);
  });

  it('offers to accept the approved steps of a rejected plan, and not the plan', async () => {
    const { editor, project } = session;
    project.script({ builder: { write: { '{step}.txt': 'made\n' } }, 'critic:P2': objects(fault('F1')) });
    await project.cli(3, ['run', '--plan', project.write('../half.md', PLAN), '--max-loops', '0']);
    await editor.showRuns();
    assert.ok(!(await editor.menuOf(runRow('half/1'))).includes('Accept run'));
    await editor.contextAction(runRow('half/1'), 'Accept approved steps');
    await editor.choice('P1: Add the mean').waitFor();
    await editor.confirmPicks();
    await untilEqual(() => project.has('P1.txt'), true);
  });

  it('accepts the deliverables that passed before the rest were given up', async () => {
    const { editor, project } = session;
    project.write('.adveloop/deliverables.md', '## 1. Greeting\n\nIt greets.\n\n## 2. Farewell\n\nIt says goodbye.\n');
    project.script({
      builder: { write: { '{step}.txt': 'made\n' } },
      'evaluator:1': { say: { passed: true, evidence: 'It printed hello.' } },
      'evaluator:2': { say: { passed: false, evidence: 'It printed nothing.' } },
    });
    await project.cli(3, ['deliver', '--yes', '--no-merge', '--max-loops', '1']);
    await editor.showRuns();
    await editor.contextAction(runRow('deliverables/1'), 'Accept approved steps');
    await editor.choice('Greeting').waitFor();
    await editor.confirmPicks();
    await untilEqual(() => [project.has('1.txt'), project.has('2.txt')], [true, false]);
  });

  it('offers no fix for an older range of commits, which has nowhere to land', async () => {
    const { editor, project } = session;
    project.commit({ 'src/mean.js': BUGGY });
    project.commit({ 'later.txt': 'later\n' });
    project.script({ critic: objects(FINDING) });
    await project.cli(3, ['review', '--feature', 'range', '--base', 'HEAD~2..HEAD~1']);
    const page = await RunPage.open(editor, 'range/1');
    assert.deepEqual(await page.offers(), ['Plan fixes', 'Reject']);
    assert.ok(!(await editor.menuOf(runRow('range/1'))).includes('Fix findings'));
  });

  it('goes on with other agents after the builder has crashed', async () => {
    const { editor, project } = session;
    const script = { 'builder:dev': { say: 'Out of memory.', exit: 1 }, 'builder:other': { write: { 'a.js': FIXED } } };
    const page = await finishedRun(session, 'crash', 1, script);
    await editor.screenshots('page-crashed');
    await page.press('Switch agents…');
    await editor.chooseAgents(project.agent('other'), project.agent('review'));
    await page.says(/^Ready to accept/);
    assert.equal(project.calls('builder').at(-1)?.name, 'other');
  });

  it('resumes with the time limit and the test command as they are now', async () => {
    const { project } = session;
    project.configure({ timeout: 1, 'test-cmd': gateThat(project, 'false') });
    project.script({ builder: { until: 'never' } });
    await project.cli(1, ['run', 'Add a motto', '--feature', 'slow', '--no-merge']);
    const page = await RunPage.open(session.editor, 'slow/1');
    assert.ok((await page.offers()).includes('Change the limits…'));

    project.configure({ 'test-cmd': 'node src/sum.js' });
    project.script({ builder: { seconds: 1.1, write: { 'motto.txt': 'slow\n' } } });
    await page.press('Resume');
    await page.says(/^Ready to accept/);
    await page.shows(page.checks, 'node src/sum.js');
  });

  it('goes on with a test command that is changed from the page, with no further agent call', async () => {
    const { editor, project } = session;
    project.configure({ 'test-cmd': gateThat(project, `!read('motto.txt')`) });
    const page = await finishedRun(session, 'gate', 3, {}, '--max-loops', '0');
    await page.press('Change the gates…');
    await editor.pick(/^\s*test/);
    await editor.answer('The test gate', 'node src/sum.js');
    await editor.choice('node src/sum.js').waitFor();
    await editor.pick('Done');
    await page.says(/^Ready to accept/);
    assert.equal(project.calls().length, 2);
  });

  it('allows a real sum when the budget is nothing', async () => {
    const page = await finishedRun(session, 'budget', 5, {}, '--max-cost', '0');
    await page.press('Allow $1.00 more');
    await page.says(/^Ready to accept/);
  });

  it("does not land on a file that is typed in while the landing's gates run", async () => {
    const { editor, project } = session;
    const wait = `while (read('moved.txt') && !fs.existsSync(__dirname + '/typed')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)`;
    const gate = gateThat(project, `(() => { ${wait}; return true; })()`);
    const page = await finishedRun(
      session,
      'typed',
      0,
      { builder: { write: { 'mean.md': '# Done\n' } } },
      '--test-cmd',
      gate,
    );
    project.commit({ 'moved.txt': 'The branch has moved, so the landing runs the gates again.\n' });
    await page.press('Accept');
    await page.shows(page.region('Working now'), 'test gate');
    await editor.openFile('mean.md');
    await editor.typeInEditor('Unsaved words');
    await project.untilUnsavedIsKnown();
    project.release('typed');
    await editor.notification(/did not land.*mean\.md/);
    assert.notEqual(project.read('mean.md'), '# Done\n');
    await editor.command('Revert and Close Editor');
  });
});

describe('a run that lands by itself', function () {
  const session = useEditor(this, () => ({ settings: { 'adversarialLoop.landAutomatically': true } }));

  it('does not change a file under an editor with unsaved text', async () => {
    const { editor, project } = session;
    project.script({ builder: { write: { 'mean.md': '# Done\n' } } });
    await editor.openFile('mean.md');
    await editor.typeInEditor('Unsaved words');
    await editor.start('Finish the task');
    await editor.notification(/did not land.*mean\.md/);
    assert.notEqual(project.read('mean.md'), '# Done\n');

    await editor.openFile('mean.md');
    await editor.command('Revert and Close Editor');
    await editor.pressInNotification('did not land', 'Accept');
    await untilEqual(() => project.read('mean.md'), '# Done\n');
  });
});
