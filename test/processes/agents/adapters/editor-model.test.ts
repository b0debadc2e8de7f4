import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { editorModel } from '../../../../src/agents/adapters/editor-model.js';
import { move, REQUEST, TAKEN } from '../../../../src/agents/editor-mailbox.js';
import { Claim, waitingRequest } from '../../../../src/extension/lm/claim.js';
import { failureOf } from '../../../../src/extension/lm/errors.js';
import { identify } from '../../../../src/process/identity.js';

describe("a call to an editor's model", () => {
  let mailbox: string;
  let stop: AbortController;
  let activity: string[];

  const call = (words = ['vscode-lm', 'acme/small']) =>
    editorModel.call({
      words,
      mailbox,
      cwd: '.',
      scratch: '.',
      env: {},
      prompt: 'Review.',
      rights: 'read',
      signal: stop.signal,
      onOutput: () => undefined,
      onActivity: (text) => activity.push(text),
    });

  function take(): Claim {
    const request = waitingRequest(mailbox);
    const claim = request && Claim.take(mailbox, request);
    assert.ok(claim);
    return claim;
  }

  beforeEach(() => {
    mailbox = mkdtempSync(join(tmpdir(), 'mailbox-'));
    stop = new AbortController();
    activity = [];
  });
  afterEach(() => {
    stop.abort();
    rmSync(mailbox, { recursive: true });
  });

  it('is served by one window only', async () => {
    const result = call();
    const claim = take();
    assert.equal(Claim.take(mailbox, claim.request), undefined);
    assert.deepEqual([claim.request.model, claim.request.mayEdit], ['acme/small', false]);
    claim.report({ activity: 'read file é' });
    claim.report({ request: true });
    claim.report({ request: true });
    claim.answer({ reply: 'Fine.' });
    assert.deepEqual(await result, { reply: 'Fine.', usage: { requests: 2 } });
    assert.deepEqual(activity, ['Waiting for a VS Code window that has acme/small', 'read file é']);
    assert.deepEqual(readdirSync(mailbox), []);
  });

  it('waits for another window when one closes or crashes', async () => {
    const result = call();
    const first = take();
    first.report({ activity: 'begun' });
    first.release();

    const window = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    assert.ok(move(mailbox, REQUEST, TAKEN + identify(window.pid ?? 0)));
    window.kill('SIGKILL');
    await once(window, 'exit');
    while (!existsSync(join(mailbox, REQUEST))) await sleep(20);

    const last = take();
    assert.deepEqual([first.isSecondTry, last.isSecondTry], [false, true]);
    last.answer({ reply: 'At last.' });
    assert.equal((await result).reply, 'At last.');
  });

  it('is taken from the window by a stop', async () => {
    const result = call();
    const claim = take();
    stop.abort();
    assert.equal((await result).failure?.message, 'was stopped');
    assert.equal(claim.holds, false);
  });

  it("tells Copilot's errors apart by their names", async () => {
    const kinds = [];
    for (const name of ['ChatQuotaExceeded', 'ChatRateLimited', 'Error']) {
      const result = call();
      take().answer(failureOf(Object.assign(new Error('Sorry.'), { name })));
      kinds.push((await result).failure?.kind);
    }
    assert.deepEqual(kinds, ['limit', 'throttled', 'other']);
  });

  it('fails if its command names no model', async () => {
    assert.match((await call(['vscode-lm'])).failure?.message ?? '', /names no model/);
  });
});
