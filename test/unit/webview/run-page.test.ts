import assert from 'node:assert/strict';
import { statusOf } from '../../../src/model/status.js';
import { rangesOf } from '../../../src/webview/diff/ranges.js';
import { runMark } from '../../../src/webview/marks.js';
import { gateResults } from '../../../src/webview/top/gate-results.js';
import { version, Story } from '../model/story.js';

const built = () => new Story().open().revise('build', 'build', 0);
const approved = () => built().gate(true).review({ approved: true }).settle('APPROVED');
const landing = { before: 'a', after: 'b', target: 'branch' as const, partial: false, override: false };

describe('what the run page shows', () => {
  const gates = ({ state, track }: Story) => gateResults(state, track, false).map(({ mark }) => mark.label);

  it("never has an earlier tree's pass stand for the newest", () => {
    assert.deepEqual(gates(built().gate(true)), ['passed']);
    assert.deepEqual(gates(built().gate(true).revise('fix', 'fix', 1)), ['has not run']);
  });

  it('names a gate that is flaky, failed last, or was dropped', () => {
    assert.match(gates(built().gate(false).gate(true)).join(), /flaky/);
    assert.deepEqual(gates(built().gate(true).gate(false)), ['failed']);
    assert.match(gates(built().gate(false).tell({ type: 'gate-dropped', command: 'npm test' })).join(), /dropped/);
  });

  it('does not mark an override as good, even when only a part landed by it', () => {
    const { state } = approved()
      .tell({ type: 'landed', landing: { ...landing, partial: true, override: true } })
      .tell({ type: 'landed', landing })
      .end('APPROVED');
    assert.equal(runMark(state, statusOf(state)).tone, 'warn');
  });

  it('gives each round the diff from where the last one ended', () => {
    const { state, track } = built().revise('one', 'fix', 1).revise('two', 'fix', 1);
    const between = (from: string, to: string) => ({ from: version(from).commit, to: version(to).commit });
    assert.deepEqual(
      rangesOf(state, track).map(({ label, range }) => [label, range]),
      [
        ['Whole change', between('base', 'two')],
        ['Build', between('base', 'build')],
        ['Round 1', between('build', 'two')],
      ],
    );
  });
});
