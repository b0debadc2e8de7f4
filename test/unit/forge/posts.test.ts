import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { unansweredIn, visibleText } from '../../../src/forge/feedback.js';
import type { Comment, Standing } from '../../../src/forge/forge.js';
import { markIn, withMark } from '../../../src/forge/marks.js';
import { fillTemplate } from '../../../src/reports/posts/template.js';
import { asText, fitted } from '../../../src/reports/posts/text.js';

const PIECES = [
  '`',
  '```',
  '\n',
  '\n\n',
  ' ',
  '    ',
  '\\',
  '/merge',
  '@ann',
  '#7',
  '# ',
  '<img src=x>',
  '<!--',
  '![a](http://x.test)',
  'http://x.test',
  '- ',
  '~~~',
  '===',
  'a',
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
const SEEDED = { seed: 15, numRuns: 1500 };

describe('text that is posted', () => {
  const markdown = new MarkdownIt({ html: true });

  it('becomes no link, image, HTML, mention or command, and leaves the mark after it intact', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const posted = withMark(asText(text), { type: 'answer', to: ['one'] });
        const blocks = markdown.parse(posted, {});
        const tokens = blocks.slice(0, -1).flatMap((block) => [block, ...(block.children ?? [])]);
        assert.deepEqual(
          tokens.filter(({ type }) => /link|image|html/.test(type)),
          [],
        );
        assert.ok(tokens.every(({ type, content }) => type !== 'text' || !/@\w|#\d/.test(content)));
        assert.doesNotMatch(posted, /^\//m);
        assert.deepEqual([blocks.at(-1)?.type, markIn(posted)], ['html_block', { type: 'answer', to: ['one'] }]);
      }),
      SEEDED,
    );
  });

  it('keeps its code and its lists', () => {
    assert.equal(asText('Use `a<b>`:\n\n- one\n- two'), 'Use `a<b>`:\n\n- one\n- two');
  });

  it('is cut between paragraphs, and says so', () => {
    assert.match(fitted(['one', 'x'.repeat(70_000), 'two']), /^one\n\nThe rest is too long/);
  });

  it('goes under the headings of a template that fit it, and around one that has none', () => {
    const parts = { summary: 'S', issue: 'I', checks: 'C' };
    const template =
      '<!--\n# Tests\n-->\n## Related issue\n## What changed\n```\n# why\n```\n## Checklist\n- [ ] Done\n';
    assert.deepEqual(fillTemplate(template, parts), [
      '<!--\n# Tests\n-->',
      '## Related issue',
      'I',
      '## What changed\n```\n# why\n```',
      'S',
      '## Checklist\n- [ ] Done',
      'C',
    ]);
    assert.deepEqual(fillTemplate('# What type is it?\n# Why', parts), ['# What type is it?', '# Why', 'S', 'I', 'C']);
    assert.deepEqual(fillTemplate('Thanks!', parts), ['S', 'Thanks!', 'I', 'C']);
  });
});

describe('what a pull request asks for', () => {
  const said = (id: string, standing: Standing, body = id): Comment => ({ id, standing, body, author: 'ann', url: '' });
  const answer = withMark('Fixed.', { type: 'answer', to: ['one'] });
  const keysIn = (...comments: Comment[]) => unansweredIn([{ comments, settled: false }], []).map(({ key }) => key);

  it("is a writer's newest comment in a thread, until that is answered", () => {
    assert.deepEqual(keysIn(said('one', 'writer'), said('two', 'stranger')), ['one']);
    assert.deepEqual(keysIn(said('one', 'writer'), said('two', 'automation', answer)), []);
    assert.deepEqual(keysIn(said('one', 'writer'), said('two', 'writer', answer), said('three', 'writer')), ['three']);
    assert.deepEqual(keysIn(said('one', 'automation')), []);
  });

  it("is not silenced by a stranger's mark, or one that is quoted", () => {
    assert.deepEqual(keysIn(said('one', 'writer'), said('two', 'stranger', answer)), ['one']);
    assert.deepEqual(keysIn(said('one', 'writer'), said('two', 'writer', answer.replace(/^/gm, '> '))), ['two']);
  });

  it('leaves out what the forge does not show, except in code', () => {
    assert.equal(visibleText('Drop `<!-- a -->` here<!-- and this -->.\n<!-- never closed'), 'Drop `<!-- a -->` here.');
  });
});
