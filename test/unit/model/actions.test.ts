import assert from 'node:assert/strict';
import { actionsOf, whyNot } from '../../../src/model/actions.js';
import type { Obstacle } from '../../../src/model/landing.js';
import { outcome } from '../../../src/model/outcome.js';
import { statusOf } from '../../../src/model/status.js';
import { Story, version } from './story.js';

const built = () => new Story().open().revise('build', 'build', 0);
const approved = () => built().gate(true).review({ approved: true }).settle('APPROVED');
const rejected = () =>
  built()
    .gate(true)
    .review({}, [{}])
    .revise('build', 'fix', 1)
    .review({ role: 'verifier' })
    .settle('REJECT')
    .end('REJECT');
const declined = () =>
  approved()
    .tell({ type: 'ended', outcome: outcome('REJECT', 'DECLINED', 'You rejected this run.') })
    .tell({ type: 'declined', reason: '' });
const blocked = (code: Obstacle['code'], story = approved()) =>
  story.tell({ type: 'landing-failed', obstacle: { code, message: '' } }).end('APPROVED');
const landing = { target: 'branch' as const, before: 'a', after: 'b', override: false };

describe('what the user can do', () => {
  it('is only to stop or comment while the run works', () => {
    assert.deepEqual(actionsOf(built().state).offered, ['stop', 'comment']);
    assert.match(whyNot(built().state, 'accept') ?? '', /still running/);
  });

  it('leads with Accept for an approved change, and never with an override', () => {
    assert.equal(actionsOf(approved().end('APPROVED').state).recommended, 'accept');
    const { offered, recommended } = actionsOf(rejected().state);
    assert.deepEqual(
      [offered.includes('override'), offered.includes('accept'), recommended],
      [true, false, 'request-changes'],
    );
  });

  it('leads with Resume when the run has no verdict on the work', () => {
    assert.equal(actionsOf(built().state, 'interrupted').recommended, 'resume');
    const { recommended, settingToChange } = actionsOf(new Story().open().end('ERROR').state);
    assert.deepEqual([recommended, settingToChange], ['resume', 'agents']);
  });

  it('names what mends each obstacle', () => {
    assert.deepEqual(actionsOf(blocked('CONFLICT').state).mends, ['update']);
    assert.deepEqual(actionsOf(blocked('OVERLAP').state).mends, ['accept']);
    const accepted = approved()
      .end('APPROVED')
      .tell({ type: 'accepted', acceptance: { only: [{ path: 'a' }] } });
    assert.deepEqual(actionsOf(blocked('OVERLAP', accepted).state).mends, ['accept-again']);
  });

  it('keeps Accept beside Undo until the last part has landed', () => {
    const story = approved().tell({ type: 'landed', landing: { ...landing, partial: true, upTo: 'half' } });
    const decisions = () => actionsOf(story.state).offered.filter((it) => it === 'accept' || it === 'undo');
    story.end('APPROVED');
    assert.deepEqual(decisions(), ['accept', 'undo']);
    story.tell({ type: 'landed', landing: { ...landing, partial: true, upTo: version('build').tree } });
    assert.deepEqual([statusOf(story.state), decisions()], ['landed', ['undo']]);
  });

  it('needs an override for a change that the user rejected, until it has been reworked', () => {
    const again = (story: Story) => story.gate(true).review({ role: 'verifier', approved: true }).end('APPROVED');
    assert.match(whyNot(again(declined().revise('build', 'fix', 1)).state, 'accept') ?? '', /You rejected/);
    assert.equal(whyNot(again(declined().revise('better', 'fix', 1)).state, 'accept'), undefined);
  });

  it('offers no landing where there is no branch to land on', () => {
    const { state } = approved().end('APPROVED');
    state.origin.branch = undefined;
    assert.deepEqual(actionsOf(state).offered, ['request-changes', 'comment', 'reject']);
  });
});
