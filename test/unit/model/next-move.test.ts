import assert from 'node:assert/strict';
import { nextMove } from '../../../src/model/next-move.js';
import { Story } from './story.js';

describe('the move after a fix that was only for a gate', () => {
  const fixed = () => new Story().open().revise('build', 'build', 0).review({ approved: true }).revise('fix', 'fix', 1);
  const moveOf = ({ state, track }: Story) => nextMove(state, track).do;

  it('waits for the second try of a gate that has failed, and calls the verifier only if that passes', () => {
    assert.equal(moveOf(fixed()), 'review');
    assert.equal(moveOf(fixed().gate(false)), 'await-gates');
    assert.equal(moveOf(fixed().gate(false).gate(true)), 'review');
  });
});
