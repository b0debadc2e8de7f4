import { examinationOf, untestedIn } from '../../src/model/examination.js';
import { testsOf } from '../support/node-project.js';
import { approves, until } from '../support/project.js';
import { finishedRun, liveRun, QUIET } from './support/run-page.js';
import { useEditor } from './support/session.js';

const GATE = ['--test-cmd', 'node --test text.test.cjs'];

/** The sample project's own files are ES modules. */
const asCommonJs = (bodies: Record<string, string>) => testsOf(bodies).replace('add.js', 'add.cjs');

describe('the run page: gates and tested tests', function () {
  const session = useEditor(this, () => QUIET);
  beforeEach(() => session.project.reset());

  it("counts a gate's tests, and opens a failed one at its line", async () => {
    const write = {
      'add.cjs': 'module.exports = (a, b) => a + b;\n',
      'text.test.cjs': asCommonJs({
        adds: 'assert.equal(add(1, 1), 2);',
        'adds text': "assert.equal(add('1', '1'), 2);",
      }),
    };
    const page = await finishedRun(session, 'failing', 3, { builder: { write } }, ...GATE, '--max-loops', '0');
    await page.shows(page.checks, /The test gate.*failed \(1 test passed, 1 failed\)/);
    await session.editor.screenshots('page-failed-test');
    await page.press('text.test.cjs:9 adds text');
    await page.opened(/text\.test\.cjs/);
    await session.editor.page.locator('.statusbar', { hasText: /Ln 9,/ }).waitFor();
  });

  it('names the tests that prove a change, and marks an untested hunk in both diffs', async () => {
    const { project, editor } = session;
    const write = {
      'add.cjs': 'module.exports = (a, b) => Number(a) + Number(b);\n',
      'half.cjs': 'module.exports = (a) => a / 3;\n',
      'text.test.cjs': asCommonJs({ 'adds text': "assert.equal(add('1', '1'), 2);" }),
    };
    const script = { builder: { write }, critic: { ...approves, until: 'tried' } };
    const page = await liveRun(session, 'tested', script, project.runArgs(...GATE));
    const untested = () => project.state('tested/1').tracks.flatMap((track) => untestedIn(examinationOf(track)));
    await until(() => untested().length > 0, 'the hunks have been tried');
    project.release('tried');
    await page.says(/^Ready to accept/);

    await page.shows(page.checks, 'The change is proved by 1 test', 'Untested: 1 of 2 hunks');
    await page.region('half.cjs').getByText('untested').waitFor();
    await page.region('add.cjs').getByText('untested').waitFor({ state: 'detached' });
    await page.checks.getByRole('button', { name: /is proved by/ }).click();
    await page.shows(page.checks, 'text.test.cjs:5 adds text');
    await editor.screenshots('page-tested-tests');

    await page.press('Open the diff editor');
    await editor.page.waitForFunction(() =>
      [...document.querySelectorAll('.view-line span')].some((it) =>
        getComputedStyle(it, '::after').content.includes('untested'),
      ),
    );
    await editor.screenshots('diff-untested');
  });
});
