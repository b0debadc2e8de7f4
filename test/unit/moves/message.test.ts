import assert from 'node:assert/strict';
import { styled, titleOf } from '../../../src/moves/landing/message.js';

describe('the subject of a landed commit', () => {
  const conventional = ['feat(ui): add a button', 'fix: mend it', 'Merge things'];

  it('follows the repository', () => {
    assert.equal(styled('add retries.', 'feat', ['Add a button']), 'Add retries');
    assert.equal(styled('Add retries', 'feat', ['add a button']), 'add retries');
    assert.equal(styled('Add retries', 'feat', conventional), 'feat: add retries');
    assert.equal(styled('Fix A1: the count', 'feat', conventional), 'fix: A1: the count');
  });

  it('keeps an identifier, an acronym and a type that the title has', () => {
    assert.equal(styled('HTTP retries', 'feat', conventional), 'feat: HTTP retries');
    assert.equal(styled('slugify() keeps accents', 'feat', ['Add a button']), 'slugify() keeps accents');
    assert.equal(styled('perf: cache it', 'feat', conventional), 'perf: cache it');
  });

  it('comes from the first heading, or else the first line', () => {
    assert.equal(titleOf('---\nspec: x\n---\nIntro\n\n# Spec: Peer auth\n'), 'Peer auth');
    assert.equal(titleOf('\n- make it faster\nand smaller'), 'make it faster');
  });
});
