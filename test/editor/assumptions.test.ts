import assert from 'node:assert/strict';
import { finishedRun, QUIET } from './support/run-page.js';
import { useEditor } from './support/session.js';

describe('the run page: assumptions', function () {
  const session = useEditor(this, () => QUIET);

  it('shows them above the checks, as text', async () => {
    const assumptions = ['A turtle counts as a tortoise.', 'The motto may hold <img src=x> and `code`.'];
    const page = await finishedRun(session, 'assumed', 0, {
      builder: { write: { 'motto.txt': 'slow\n' }, say: { assumptions } },
    });
    const list = page.body.getByRole('list', { name: 'Assumptions' });
    await page.shows(list, 'A turtle counts', '<img src=x>');
    const [above, below] = await Promise.all([list.boundingBox(), page.checks.boundingBox()]);
    assert.ok(above && below && above.y < below.y);
    await session.editor.screenshots('page-assumptions');
  });
});
