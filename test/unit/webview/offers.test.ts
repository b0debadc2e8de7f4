import assert from 'node:assert/strict';
import { statusOf, type RunStatus } from '../../../src/model/summary.js';
import { rangesOf } from '../../../src/webview/diff/ranges.js';
import { runMark } from '../../../src/webview/marks.js';
import { gateResults } from '../../../src/webview/top/gate-results.js';
import { offersOf } from '../../../src/webview/top/offers.js';
import { version, Story } from './story.js';

const built = () => new Story().open().revise('build', 'build', 0);
const approved = () => built().gate(true).review({ approved: true }).settle('APPROVED');
const rejected = () => built().gate(true).review({}, [{}]).settle('REJECT').end('REJECT');
const landing = { before: 'a', after: 'b', uncommitted: false, partial: false, override: false };
const offers = ({ state }: Story, status: RunStatus = statusOf(state)) => offersOf(state, status);

describe('the buttons of the run page', () => {
  it('lead with Accept only when the change is approved and nothing is in its way', () => {
    assert.equal(offers(approved().end('APPROVED')).primary, 'accept');
    assert.equal(offers(rejected()).primary, 'request-changes');
    const obstacle = { code: 'CONFLICT', message: '' } as const;
    assert.equal(offers(approved().tell({ type: 'landing-failed', obstacle }).end('APPROVED')).primary, undefined);
  });

  it('lead with Resume when the run has no verdict on the work', () => {
    assert.equal(offers(built(), 'interrupted').primary, 'resume');
    assert.deepEqual(offers(new Story().open().end('REJECT')).primary, 'resume');
  });

  it('keep Accept beside Undo after a partial landing', () => {
    const story = approved().tell({ type: 'landed', landing: { ...landing, partial: true } });
    assert.deepEqual(offers(story.end('APPROVED')).offers, ['accept', 'request-changes', 'reject', 'undo']);
    assert.deepEqual(offers(story.tell({ type: 'landed', landing })).offers, ['undo']);
  });
});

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
