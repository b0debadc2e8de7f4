import assert from 'node:assert/strict';
import { disputes, fault, gateThat, objects, type Script } from '../support/project.js';
import { eventually } from './support/editor.js';
import { finishedRun, QUIET } from './support/run-page.js';
import { BUGGY, FINDING, FIXED, numbered, PROOF } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('the run page: deciding', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  const DISPUTED: Script = {
    critic: objects(fault('F1')),
    fixer: { say: { responses: [{ id: 'F1', action: 'disputed', reason: 'Mottos are short.' }] } },
    verifier: disputes,
  };

  it('tells why a run is approved, then lands it and takes it back', async () => {
    const { project, editor } = session;
    const criteria = [{ id: 'AC1', status: 'met', evidence: 'It is there.' }];
    const page = await finishedRun(session, 'ready', 0, {
      builder: { write: { 'src/mean.js': BUGGY, '.env': 'KEY=1\n' } },
      critic: { say: { verdict: 'REQUEST_CHANGES', findings: [{ ...FINDING, proof: PROOF }], criteria } },
      fixer: {
        write: { 'src/mean.js': FIXED },
        say: { responses: [{ id: 'F1', action: 'fixed', reason: 'Guarded the empty list.' }] },
      },
      verifier: { say: { verdict: 'APPROVE' }, each: { status: 'resolved', evidence: 'The guard comes first.' } },
    });
    await page.says(/^Ready to accept/);
    assert.deepEqual(await page.offers(), ['Accept', 'Request changes', 'Reject']);
    const head = project.git('rev-parse', '--short=7', 'loop/ready/1');
    await page.shows(page.checks, `verifier approved commit ${head}`, /test gate .* passed/, '1 finding: 1 resolved');
    await page.shows(page.checks, '1 of 1 acceptance criteria met', '4 agent calls');
    await editor.screenshots('page-ready');
    await page.press(/left out/, page.checks);
    await page.shows(page.checks, '.env');
    await page.press(/acceptance criteria/, page.checks);
    await page.shows(page.checks, /AC1 motto\.txt exists.*met: It is there/);
    await page.press(/^Cost/, page.checks);
    assert.deepEqual(await page.checks.getByRole('rowheader').allInnerTexts(), ['Build', 'Review', 'Fix', 'Verify']);

    const finding = page.finding('F1');
    await page.shows(finding, /divides 0 by 0.*proof fails.*Guarded the empty list.*guard comes first/s);
    await page.shows(finding, 'The proof passes after the fix');
    await page.press(/proof fails/, finding);
    await page.shows(finding.getByRole('group', { name: /proof fails/ }), 'NaN');
    await page.press(/^Proof/, finding);
    await page.shows(finding, 'assert.equal(mean([]), 0)');
    await page.shows(page.region('Rounds'), /Build.*Changes requested.*Round 1.*Approved/s);

    // The fix moved the finding's line from 4 to 6.
    const below = page.line('return sum(numbers)').locator('+ *');
    await page.finding('F1', below).waitFor();
    await page.line('export function').locator('.hljs-keyword').first().waitFor();
    await page.press('Diff of Build');
    await page.line('return 0;').waitFor({ state: 'detached' });
    await page.finding('F1', below).waitFor();
    await page.body.getByLabel('Which changes to show').selectOption('Round 1');
    await page.line('return 0;').waitFor();

    await page.press('src/mean.js:6', finding);
    await untilEqual(async () => (await editor.cursor()).line, 6);
    await page.comeBack();
    await page.press('Accept');
    await page.says(/^Landed on main/);
    assert.equal(project.read('src/mean.js'), FIXED);
    await editor.screenshots('page-landed');
    await page.press('Undo');
    await page.says('undone');
    assert.ok(!project.has('src/mean.js'));
  });

  it('sends comments and a note through another round, by keyboard alone', async () => {
    const { project, editor } = session;
    const { keyboard } = editor.page;
    project.commit({ 'list.txt': numbered() });
    const page = await finishedRun(session, 'comments', 0, {
      builder: { write: { 'list.txt': numbered({ 2: 'second' }) } },
      fixer: { write: { 'list.txt': `first\nnew\n${numbered({ 2: 'second' })}` } },
    });
    await page.body.getByRole('group', { name: /Changed lines/ }).focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await keyboard.press(key);
    await page.body.getByRole('textbox', { name: 'Comment on removed line 2' }).pressSequentially('Why is it gone?');
    await keyboard.press('ControlOrMeta+Enter');
    await page.says(/^Changes requested/);
    await page.line('line 2').and(page.body.locator(':focus')).waitFor();
    await page.shows(page.region('Changes').getByRole('article'), 'Why is it gone?');

    await page.body.getByRole('button', { name: 'Request changes' }).press('Enter');
    await page.body.getByRole('textbox', { name: 'What should change' }).pressSequentially('Add a heading.');
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    await page.says(/^Ready to accept.*1 fix round/);
    assert.match(project.prompts('fixer').join(), /Why is it gone\?[^]*line 2[^]*Add a heading\./);

    // The note is about no file, so the tree opens it in the page.
    await eventually(async () => {
      await editor.treeItem(/Add a heading/).click();
      await page.body.locator('article:focus', { hasText: 'Add a heading.' }).waitFor({ timeout: 3000 });
    });

    // A comment on an earlier round follows its line.
    await page.press('Diff of Build');
    await page.line('first').waitFor({ state: 'detached' });
    await page.press('Comment on line 4');
    await page.body.getByRole('textbox').fill('And this one?');
    await page.press('Add comment');
    await page.shows(page.region('Findings').getByRole('article'), /And this one\?.*list\.txt:6/s);
  });

  it('lands a file and a hunk, once the gates pass on just those', async () => {
    const { project, editor } = session;
    project.commit({ 'list.txt': numbered() });
    const gate = gateThat(project, `!read('uses.txt') || read('list.txt').includes('bottom')`);
    const write = { 'list.txt': numbered({ 1: 'top', 30: 'bottom' }), 'uses.txt': 'uses\n', 'extra.txt': 'extra\n' };
    const page = await finishedRun(session, 'partial', 0, { builder: { write } }, '--test-cmd', gate);
    await page.press('Choose what to land');
    await page.body.getByRole('checkbox', { name: 'Land uses.txt' }).check();
    await page.press('Accept selected');
    await page.shows(page.region('A gate failed on what would land'), 'the gate is unhappy', 'Land the whole change');
    assert.ok(!project.has('uses.txt'));

    await editor.command('Notifications: Clear All Notifications');
    await page.body.getByRole('checkbox', { name: 'Land hunk 2 of list.txt' }).check();
    await page.shows(page.body.getByRole('status'), '1 file and 1 hunk selected');
    await editor.screenshots('page-choosing');
    await page.press('Accept selected');
    await page.region('Part of the change landed').waitFor();
    assert.equal(project.git('show', 'main:list.txt'), numbered({ 30: 'bottom' }).trimEnd());
    assert.deepEqual([project.has('uses.txt'), project.has('extra.txt')], [true, false]);
    assert.equal(await page.body.getByRole('checkbox').count(), 0);
  });

  it("shows the arbiter's rejection, and a landing in spite of it as the user's override", async () => {
    const { project, editor } = session;
    const decisions = [{ id: 'F1', outcome: 'uphold', evidence: 'It names no tortoise.' }];
    const script = { ...DISPUTED, judge: { say: { verdict: 'REJECT', decisions, summary: 'The critic is right.' } } };
    const page = await finishedRun(session, 'override', 3, script, '--arbiter-cmd', project.agent('judge'));
    await page.says('The arbiter upheld 1 finding: The motto has flaw F1.');
    assert.equal((await page.body.locator('header').or(page.checks).allInnerTexts()).join().split('flaw F1').length, 2);
    await page.shows(page.region('Arbiter'), /Rejected.*The critic is right.*Upheld.*It names no tortoise/s);
    await page.shows(page.finding('F1'), /critic raised.*fixer disputes.*Mottos are short.*verifier.*arbiter upholds/s);
    await editor.screenshots('page-rejected');
    await page.press('Accept anyway…');
    await editor.dialog.getByRole('button', { name: 'Land without approval' }).click();
    await page.says('by your override, without an approval');
    await page.shows(page.checks, 'is not approved');
    await editor.screenshots('page-override');
  });

  it("shows the arbiter's conditions, and rejects at the user's word", async () => {
    const { project, editor } = session;
    const decisions = [{ id: 'F1', outcome: 'overturn', evidence: 'Short is fine.' }];
    const script = {
      ...DISPUTED,
      judge: { say: { verdict: 'APPROVE', decisions, conditions: ['Translate it soon.'] } },
    };
    const page = await finishedRun(session, 'arbitrated', 4, script, '--arbiter-cmd', project.agent('judge'));
    await page.says('The arbiter approved');
    await page.shows(page.region('Arbiter'), /Conditions.*Translate it soon.*Overturned.*Short is fine/s);
    await editor.screenshots('page-arbitrated');
    await page.press('Reject');
    await page.says('You rejected this run');
    assert.ok(!project.has('motto.txt'));
  });

  it('mends a conflict with Update and resolve', async () => {
    const { project, editor } = session;
    const page = await finishedRun(session, 'conflict', 0, { fixer: { write: { 'motto.txt': 'slow, fast\n' } } });
    project.commit({ 'motto.txt': 'fast\n' });
    await page.press('Accept');
    const obstacle = page.region('The change conflicts with your branch');
    await page.shows(obstacle, 'motto.txt');
    await editor.command('Notifications: Clear All Notifications');
    await editor.screenshots('page-blocked');
    await page.press('Update and resolve', obstacle);
    await page.says(/^Ready to accept/);
    await page.press('Accept');
    await page.says(/^Landed/);
    assert.equal(project.read('motto.txt'), 'slow, fast\n');
  });

  it('says what is missing when no verdict could be read, and resumes', async () => {
    const { project, editor } = session;
    const flaky = gateThat(project, `read(__dirname + '/ran') || fs.writeFileSync(__dirname + '/ran', 'once')`);
    const page = await finishedRun(session, 'unread', 1, { critic: { say: 'Hm.' } }, '--test-cmd', flaky);
    await page.says(/^Not verified/);
    await page.press(/is not approved/, page.checks);
    await page.shows(page.checks, 'No reviewer has given a verdict');
    await page.shows(page.region('Rounds'), 'did not count');
    await editor.screenshots('page-not-verified');
    project.script({ fixer: {} });
    await page.press('Resume');
    await page.says(/^Ready to accept/);
    await page.press(/is flaky/, page.checks);
    await page.shows(page.checks, /When it failed.*the gate is unhappy.*When it passed/s);
    await page.press('Try in a terminal');
    await editor.typeInTerminal('git branch --show-current', 'loop/unread/1');
    await editor.command('Terminal: Kill All Terminals');
  });
});
