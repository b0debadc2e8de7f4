import assert from 'node:assert/strict';
import { approves, fault, objects } from '../support/project.js';
import { eventually } from './support/editor.js';
import { finishedRun, liveRun, QUIET } from './support/run-page.js';
import { untilEqual, useEditor } from './support/session.js';

const rows = (count: number) => Array.from({ length: count }, (_, index) => `const row${index + 1} = 0;\n`).join('');

describe('the run page: live runs and untrusted text', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  it('streams what an agent does, opens its log, stops and resumes', async () => {
    const { project, editor } = session;
    const builder = { activity: ['Reading the spec', 'Writing motto.txt'], write: { 'motto.txt': 'slow\n' } };
    const page = await liveRun(session, 'live', { builder: { ...builder, until: 'built' } });
    await page.shows(page.body.getByRole('log', { name: 'What the builder is doing' }), 'Writing motto.txt');
    assert.deepEqual(await page.offers(), ['Stop']);
    await editor.screenshots('page-running');
    await page.press(/^Log of the builder/, page.region('Working now'));
    await editor.page.locator('.view-line', { hasText: /Reading\sthe\sspec/ }).waitFor();
    await page.comeBack();
    await page.press('Stop');
    await page.says('stopped');
    // The focus was on a button that is gone.
    await page.verdict.and(page.body.locator(':focus')).waitFor();
    project.release('built');
    await page.press('Resume');
    await page.says(/^Ready to accept/);
  });

  it('holds still under the user while the run moves on, and over a reload', async () => {
    const { project, editor } = session;
    const page = await liveRun(session, 'steady', {
      builder: { write: { 'rows.js': rows(200) } },
      critic: { ...objects(fault('F1', { file: 'rows.js' })), until: 'reviewed' },
      fixer: { write: { 'rows.js': `// A new first line.\n${rows(200)}` } },
    });
    await page.press('Comment on line 120');
    const box = page.body.getByRole('textbox', { name: 'Comment on line 120' });
    await box.pressSequentially('Half a');
    const top = async () => Math.round((await box.boundingBox())?.y ?? NaN);
    const before = await top();
    const stillThere = () => eventually(async () => assert.ok(Math.abs((await top()) - before) <= 2, 'It has moved.'));

    project.release('reviewed');
    await page.says(/^Ready to accept/);
    await page.region('There are newer changes').waitFor();
    await stillThere();
    await editor.page.keyboard.type(' thought');
    assert.equal(await box.inputValue(), 'Half a thought');

    await editor.reload();
    await untilEqual(() => box.inputValue(), 'Half a thought');
    await stillThere();
    await page.press('Add comment');
    await page.line('A new first line').waitFor();
    await page.shows(page.line('row120 =').locator('+ *'), 'Half a thought');
  });

  it('names no flag and no code, where the terminal names both', async () => {
    const { project } = session;
    project.write('draft.txt', 'mine\n');
    const page = await finishedRun(session, 'plain', 1, {}, '--max-input-chars', '10');
    await page.shows(page.body, 'uncommitted work is left out', 'longer than');
    assert.doesNotMatch(await page.body.innerText(), /--[a-z]|[A-Z]+_[A-Z]+/);
  });

  it('keeps hostile markup as text, and shows characters that would reorder code', async () => {
    const { editor } = session;
    const markup =
      '<img src=x onerror="document.title=1"><script>1</script> [go](command:workbench.action.quit) ![i](x.png)';
    // Windows allows no angle brackets in a name.
    const file = `${process.platform === 'win32' ? '' : '<img src=x>'}&amp; $(bug) \u202esj.html`;
    const finding = fault('<i>', { file, summary: markup, evidence: `**Bold** \`${markup}\`\n\n${markup}` });
    const page = await finishedRun(session, 'hostile', 0, {
      builder: { write: { [file]: `${markup}\nif (admin\u202e \u2066) {}\n` }, say: markup },
      critic: objects(finding),
      fixer: { append: { [file]: 'more\n' }, say: markup },
      verifier: { say: { verdict: 'APPROVE', summary: markup }, each: { status: 'resolved', evidence: markup } },
    });
    await page.shows(page.region('Findings').getByRole('article'), markup, file.replace('\u202e', 'U+202E'));
    await page.shows(page.region('Findings').locator('strong'), 'Bold');
    await page.line(markup).waitFor();
    await page.line('if (adminU+202E U+2066) {}').waitFor();
    assert.equal(await page.body.locator('main :is(img, script, a, iframe, i)').count(), 0);
    assert.doesNotMatch(await page.body.innerText(), /[\u202e\u2066]/);
    const policy = await editor.webview.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
    assert.match(policy ?? '', /^default-src 'none'; script-src 'nonce-[\w-]+';/);
    assert.doesNotMatch(policy ?? '', /unsafe|img-src|connect-src/);
    await editor.screenshots('page-hostile');
  });

  it('draws a diff of 20,000 lines as the user comes near', async () => {
    const write = { 'a.js': rows(19_999), 'z.js': 'const last = 1;\n' };
    const page = await finishedRun(session, 'large', 0, { builder: { write }, critic: approves });
    await page.line('row1 =').waitFor();
    assert.ok((await page.line('').count()) < 1000);
    await page.press('Go to a file');
    await page.press('z.js');
    await page.line('const last').waitFor();
    await page.line('row19999 =').waitFor();
    assert.ok((await page.line('').count()) < 1000);
    await page.press('Open z.js');
    await page.opened(/z\.js/);
  });

  it('goes on to the next file when Tab leaves a very long one', async () => {
    const write = { 'a.js': rows(5000), 'z.js': 'const last = 1;\n' };
    const page = await finishedRun(session, 'tab', 0, { builder: { write } });
    await page
      .region('a.js')
      .getByRole('group', { name: /Changed lines/ })
      .focus();
    await session.editor.page.keyboard.press('Tab');
    await page.region('z.js').locator('button:focus').waitFor();
  });

  it('says in the list of files what changed where no line did', async () => {
    const js = `fs.renameSync('mean.md', 'task.md'); fs.writeFileSync('logo.png', Buffer.from([0, 1, 2]));`;
    const page = await finishedRun(session, 'listed', 0, { builder: { js } });
    await page.press('Go to a file');
    const files = page.body.getByRole('list', { name: 'Changed files' }).getByRole('listitem');
    await page.shows(files, 'logo.png binary, added', 'task.md renamed');
    assert.doesNotMatch((await files.allTextContents()).join(), /\+0/);
  });

  it('fits a narrow column, with the buttons for its sections', async () => {
    const { editor } = session;
    const long = 'unbroken'.repeat(30);
    const page = await finishedRun(session, 'narrow', 0, {
      builder: { write: { [`${long.slice(0, 100)}.txt`]: `${long}\n` } },
      critic: objects(fault('F1', { summary: long, evidence: `\`${long}\`` })),
    });
    await page.line(long).waitFor();
    const size = editor.page.viewportSize();
    assert.ok(size);
    await editor.page.setViewportSize({ ...size, width: 640 });
    try {
      const widths = () => page.body.evaluate(({ clientWidth, scrollWidth }) => ({ clientWidth, scrollWidth }));
      await eventually(async () => assert.ok((await widths()).clientWidth < 420));
      const { clientWidth, scrollWidth } = await widths();
      assert.equal(scrollWidth, clientWidth);
      for (const section of ['Findings', 'Rounds', 'Changes'])
        await page.press(section, page.body.getByRole('navigation'));
      await editor.screenshot('page-narrow');
    } finally {
      await editor.page.setViewportSize(size);
    }
  });
});
