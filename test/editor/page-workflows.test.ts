import assert from 'node:assert/strict';
import { LIMITS } from '../../src/model/limits.js';
import { approves, fault, objects } from '../support/project.js';
import { liveRun, QUIET, RunPage } from './support/run-page.js';
import { BUGGY, FIXED, PLAN, SPEC } from './support/sample.js';
import { untilEqual, useEditor } from './support/session.js';

describe('the run page: reviews, plans and deliverables', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  const NAN = fault('NAN', { file: 'src/mean.js', line: 4, summary: 'An empty list gives NaN' });
  const DOCS = fault('DOCS', {
    file: 'src/mean.js',
    line: 3,
    summary: 'Nothing documents it',
    evidence: 'No comment.',
  });

  it('shows a review with its target and its files, dismisses one finding and fixes another', async () => {
    const { project, editor } = session;
    project.write('src/mean.js', BUGGY);
    project.write('logo.png', Buffer.from([0, 1, 2]));
    project.script({
      'critic:review': objects(DOCS, NAN),
      'critic:second': objects(NAN),
      validator: { say: {}, each: { verdict: 'confirm', regression_risk: 'low', reason: 'I traced it.' } },
      fixer: { write: { 'src/mean.js': FIXED } },
    });
    await project.cli(3, ['review', ...project.seats, '--review-cmd', project.agent('second'), '--no-merge']);
    const page = await RunPage.open(editor, 'review/1');
    await page.shows(page.body.locator('header'), /uncommitted/i);
    assert.deepEqual(await page.offers(), ['Fix findings', 'Request changes', 'Plan fixes', 'Reject']);
    await page.press('1 file reviewed, 1 not reviewed', page.checks);
    await page.shows(page.checks.getByRole('list', { name: 'Not reviewed' }), /logo\.png.*binary/);
    await page.shows(page.region('Findings').getByRole('article').first(), 'gives NaN', '2 reviewers agree');
    await page.shows(page.finding('DOCS'), /validator confirms it.*I traced it/s);
    await editor.screenshots('page-review');

    await page.press('Dismiss…', page.finding('DOCS'));
    await page.body.getByRole('textbox', { name: 'Reason for dismissing' }).fill('The name says it all.');
    await page.press('Dismiss finding');
    await page.shows(page.finding('DOCS'), /Dismissed.*you dismissed it.*The name says it all/s);
    await page.press('Fix findings');
    await page.says(/^Ready to accept/);
    await page.body.getByLabel('Which changes to show').selectOption('All fixes');
    await untilEqual(() => page.region('Changes').getByRole('insertion').count(), 2);
    await page.press('Accept');
    await page.says('Landed as uncommitted edits');
    assert.equal(project.read('src/mean.js'), FIXED);
  });

  it('plans the fixes of a review, or fixes one finding alone', async () => {
    const { project, editor } = session;
    project.write('src/mean.js', BUGGY);
    project.script({
      critic: objects(fault('NAME'), NAN),
      'plan-writer': {
        write: { 'plan.md': '# Mend the mean\n\n### P1: Mend it\n- Description: Covers NAN and NAME.\n' },
      },
      challenger: approves,
      fixer: { write: { 'src/mean.js': FIXED } },
    });
    await project.cli(3, ['review', ...project.seats, '--feature', 'single', '--no-merge']);
    const page = await RunPage.open(editor, 'single/1');
    await page.press('Plan fixes');
    await editor.pick('Include it');
    await page.opened(/Add a plan|Fix the findings/);
    await page.line('Covers NAN and NAME').waitFor();
    assert.match(project.prompts('plan-writer').join(), /An empty list gives NaN/);
    await editor.tidy();
    await RunPage.open(editor, 'single/1');
    await page.press('Fix this', page.finding('NAN'));
    await page.says('You left 1 finding open');
    await page.shows(page.finding('NAME'), 'Left unfixed');
  });

  it('shows once a note that each part of a large review makes', async () => {
    const { project, editor } = session;
    const large = `${'x'.repeat(99)}\n`.repeat(LIMITS.diffBytesPerCritic / 150);
    project.writeAll({ 'a.txt': large, 'b.txt': large, 'c.txt': large });
    const note = { severity: 'nit', summary: 'No file says what it is for' };
    project.script({ critic: { say: { verdict: 'APPROVE', findings: [note] } } });
    await project.cli(0, ['review', '--feature', 'parts']);
    const page = await RunPage.open(editor, 'parts/1');
    assert.equal(project.calls('critic').length, 3);
    await page.shows(page.region('Findings'), note.summary);
    assert.equal(await page.region('Findings').getByRole('article').count(), 1);
  });

  it('asks which risky findings to fix', async () => {
    const { project, editor } = session;
    project.write('src/mean.js', BUGGY);
    const script = {
      critic: objects({ ...NAN, structural: true }, fault('API', { structural: true })),
      fixer: { write: { 'src/mean.js': FIXED } },
    };
    const page = await liveRun(session, 'risky', script, ['review', '--fix', ...project.seats]);
    const question = page.region('A question for you');
    await question.getByRole('checkbox', { name: /flaw API/ }).uncheck();
    await editor.screenshots('page-question');
    await page.press('Fix them', question);
    await page.says('You left 1 finding open');
    assert.deepEqual(
      project.calls('fixer').flatMap(({ context }) => context.findings.map(({ id }) => id)),
      ['NAN'],
    );
  });

  it('goes from a brief through its documents to a live graph, where each step has a page', async () => {
    const { project, editor } = session;
    const script = {
      'spec-writer': [{ write: { 'spec.md': SPEC } }, { append: { 'spec.md': '- AC2: They are quick.\n' } }],
      'plan-writer': { write: { 'plan.md': PLAN } },
      challenger: approves,
      builder: { write: { '{step}.txt': 'made by {step}\n' } },
      'builder:P2': { write: { 'P2.txt': 'made by P2\n' }, activity: ['Sorting the numbers'], until: 'sorted' },
    };
    const page = await liveRun(session, 'averages', script, ['run', '--brief', 'Add averages', ...project.seats]);
    const question = page.region('A question for you');
    await page.press('Read or edit spec.md', question);
    await page.opened(/spec\.md/);
    await page.comeBack();
    await page.press('Have it revised…', question);
    await question.getByRole('textbox').fill('Say how quick.');
    await page.press('Send answer', question);
    await untilEqual(() => project.prompts('spec-writer')[1]?.includes('Say how quick.'), true);
    await page.press(/^Approve/, question);
    await page.shows(question, 'plan.md');
    await page.press(/^Approve/, question);

    const step = (name: RegExp) => page.region('Plan').getByRole('button', { name });
    await step(/^P1: Add the mean\. Approved/).waitFor();
    await step(/^P2: .*Running: build/).waitFor();
    await step(/^P3: .*Not started\. After P1, P2/).waitFor();
    assert.equal(await page.region('Plan').locator('path').count(), 2);
    await editor.screenshots('page-plan');
    await step(/^P1/).press('Enter');
    await page.says(/^Approved/);
    await page.line('made by P1').waitFor();

    await page.body.locator(':focus', { hasText: 'Add averages' }).press('Enter');
    await page.body.locator(':focus', { hasText: 'Add the mean' }).waitFor();
    await step(/^P2/).click();
    await page.shows(page.region('Working now'), 'Sorting the numbers');
    await editor.screenshots('page-step');
    project.release('sorted');
    await page.line('made by P2').waitFor();
    await page.press('Open the diff editor');
    await editor.page.locator('.multiDiffEntry', { hasText: 'P2.txt' }).waitFor();
    await page.comeBack();
    await page.press('Back to the whole run');
    await page.says(/^Ready to accept/);
    await page.shows(page.region('Plan'), '3 of 3 approved');
  });

  it('lands the approved steps of a plan in which another was rejected', async () => {
    const { project, editor } = session;
    project.script({ builder: { write: { '{step}.txt': 'made\n' } }, 'critic:P2': objects(fault('F1')) });
    const plan = project.write('../half.md', PLAN);
    await project.cli(3, ['run', '--plan', plan, ...project.seats, '--max-loops', '0']);
    const page = await RunPage.open(editor, 'half/1');
    await page.shows(page.region('Plan'), 'Not approved', 'Skipped');
    await editor.screenshots('page-plan-rejected');
    await page.press('Accept approved steps');
    await page.region('Part of the change landed').waitFor();
    assert.deepEqual([project.has('P1.txt'), project.has('P2.txt')], [true, false]);
  });

  it("shows the evaluator's evidence for each deliverable", async () => {
    const { project, editor } = session;
    project.write('.adveloop/deliverables.md', '## 1. Greeting\n\nIt greets.\n\n## 2. Farewell\n\nIt says goodbye.\n');
    const script = {
      builder: { write: { '{step}.txt': 'made\n' } },
      'evaluator:1': { say: { passed: true, evidence: 'Ran `greet`, and it printed hello.' } },
      'evaluator:2': { say: { passed: true, evidence: 'Ran `leave`, and it printed bye.' } },
    };
    const page = await liveRun(session, 'deliverables', script, ['deliver', ...project.seats]);
    await page.says(/^Ready to accept/);
    await page.shows(page.region('Deliverables'), '2 of 2 approved');
    await page.shows(page.region('Evidence'), /Greeting.*Passed.*printed hello.*Farewell.*Passed.*printed bye/s);
    await editor.screenshots('page-deliverables');
  });
});
