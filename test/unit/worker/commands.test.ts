import assert from 'node:assert/strict';
import type { Command } from '../../../src/model/commands.js';
import { Refusal } from '../../../src/model/errors.js';
import { outcome } from '../../../src/model/outcome.js';
import { MAIN } from '../../../src/model/state.js';
import { statusOf } from '../../../src/model/status.js';
import { carryOut } from '../../../src/worker/commands.js';
import { openRuns } from '../moves/support.js';

describe("the worker's commands", () => {
  const open = openRuns();

  async function approvedRun() {
    const opened = await open();
    const { commit, tree } = await opened.write('build', { 'motto.txt': 'slow\n' });
    const review = { commit, tree, role: 'critic' as const, by: ['critic'], approved: true, summary: '' };
    const approved = outcome('APPROVED', 'APPROVED', 'It is fine.');
    opened.run.record(
      { type: 'reviewed', track: MAIN, review, findings: [], remarks: [] },
      { type: 'settled', track: MAIN, outcome: approved },
      { type: 'ended', outcome: approved },
    );
    return opened;
  }

  it('change nothing when they are refused', async () => {
    const { run, sample } = await approvedRun();
    const refused: Command[] = [
      { type: 'undo' },
      { type: 'stop' },
      { type: 'fix' },
      { type: 'comment', text: ' ' },
      { type: 'dismiss', finding: 'Z', reason: 'No such thing' },
      { type: 'accept', head: 'an older commit' },
      { type: 'accept', only: [{ path: 'notes.txt' }] },
      { type: 'accept', steps: [] },
      { type: 'reject', head: 'an older commit' },
    ];
    const before = [run.state.seq, sample.git('for-each-ref')];
    for (const command of refused) await assert.rejects(carryOut(run, command, false), Refusal, command.type);
    assert.deepEqual([run.state.seq, sample.git('for-each-ref')], before);
  });

  it('keep the verdict in step with a comment, its dismissal and the withdrawal of that', async () => {
    const { run } = await approvedRun();
    const statusAfter = (command: Command) => carryOut(run, command, false).then(() => statusOf(run.state));
    assert.equal(await statusAfter({ type: 'comment', text: 'It must rhyme' }), 'commented');
    await assert.rejects(carryOut(run, { type: 'accept' }, false), { mend: 'override' });
    assert.equal(await statusAfter({ type: 'dismiss', finding: 'U1', reason: 'It need not' }), 'ready');
    assert.equal(await statusAfter({ type: 'reopen', finding: 'U1' }), 'rejected');
  });

  it('stop the work in hand before a rejection, and refuse an Accept meanwhile', async () => {
    const { run, write } = await open();
    await write('build', { 'motto.txt': 'slow\n' });
    await assert.rejects(carryOut(run, { type: 'accept', override: true }, true), /still running/);
    assert.deepEqual([await carryOut(run, { type: 'reject' }, true), run.signal.aborted], ['wait', true]);
  });
});
