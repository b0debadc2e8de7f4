import assert from 'node:assert/strict';
import { wordingIn } from '../../../src/model/commit-message.js';
import { titleOf } from '../../../src/model/title.js';
import { styled } from '../../../src/moves/landing/message.js';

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

  it('comes from the first sentence that says something, and ends where a clause or a word does', () => {
    const titles = {
      '<!-- Say what\n# you want -->\n## Summary\n\nHi team!\nPlease cache **v1.2** tokens. They are slow.':
        'cache v1.2 tokens',
      '```sh\n# install it\n```\n1. Retry on errors, e.g. a 502': 'Retry on errors, e.g. a 502',
      'readers keep asking why nothing greets them when they open it, please do something about that':
        'readers keep asking why nothing greets them when they open it',
      ['word '.repeat(30)]: 'word '.repeat(14).trim(),
    };
    for (const [document, title] of Object.entries(titles)) assert.equal(titleOf(document), title);
  });

  it("is an author's, who may neither switch CI off nor speak for a person", () => {
    const commitMessage = { subject: 'Add it\n[skip ci]', body: 'Why.\r\n\nSigned-off-by: Ann <ann@example.com>\n' };
    assert.deepEqual(wordingIn({ commitMessage }), { subject: 'Add it', body: 'Why.' });
    assert.equal(wordingIn({ commitMessage: { subject: ' ', body: 'Why.' } }), undefined);
  });
});
