import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { relocated } from '../../../src/moves/call/outgoing.js';
import { worktreesFolder } from '../../../src/store/paths.js';
import { onlyOn, POSIX } from '../../support/platform.js';

onlyOn(
  POSIX,
  describe('a path of the checkout in a task', () => {
    const checkout = join(homedir(), 'my shop');

    it("becomes the worktree's, however it is written", () => {
      const text = `at ${checkout}/a.js:3, (~/my shop/b.js), file://${encodeURI(checkout)}/c.js and in ${checkout}.`;
      assert.equal(relocated(text, checkout, '/w$&'), 'at /w$&/a.js:3, (/w$&/b.js), file:///w$&/c.js and in /w$&.');
    });

    it('is not confused with a longer name, or with a worktree inside the checkout', () => {
      const text = `${checkout}-old/a.js ${checkout}.bak /backup${checkout}/a.js`;
      assert.equal(relocated(text, checkout, '/w'), text);
      const inPool = join(worktreesFolder(), 'a.js');
      assert.equal(relocated(inPool, join(worktreesFolder(), '..'), '/w'), inPool);
    });
  }),
);
