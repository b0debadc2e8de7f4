import assert from 'node:assert/strict';
import { useEditor } from './support/session.js';

describe('the list of gates', function () {
  const session = useEditor(this);

  it('runs them, and adds and removes one', async () => {
    const { editor } = session;
    await editor.command('Show the gates');
    await editor.choice(/test.*npm test/).waitFor();
    await editor.pick(/Add a gate/);
    await editor.answer('Name of the gate', 'spelling');
    await editor.answer('The spelling gate', `node -e "console.log('a typo'); process.exit(1)"`);
    const runThem = async () => {
      await editor.pick(/Run them on the current commit/);
      await editor.choice(/npm test.*passed: \d+ tests? passed/).waitFor();
    };
    await runThem();
    await editor.screenshots('gate-list', async () => {
      await editor.command('Show the gates');
      await runThem();
    });
    await editor.pick(/Show why they failed/);
    await editor.page.locator('.view-line', { hasText: /^a\stypo$/ }).waitFor();

    await editor.pick(/spelling.*failed/);
    await editor.answer('The spelling gate', '');
    await editor.choice(/npm test/).waitFor();
    assert.equal(await editor.choice(/spelling/).count(), 0);
    await editor.pick(/Undo my changes/);
    await editor.pick(/Done/);
  });
});
