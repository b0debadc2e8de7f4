import assert from 'node:assert/strict';
import fc from 'fast-check';
import { lineFollower } from '../../../src/model/follow-text.js';

const BEFORE = 'function mean(numbers) {\n  return sum(numbers) / numbers.length;\n}\n';

describe('following a line into a later text', () => {
  it('keeps a line that was edited a little, indented or given other line ends', () => {
    const after =
      '// New\r\nfunction mean(numbers) {\r\n    check();\r\n    return sum(numbers) / count(numbers);\r\n}\r\n';
    assert.equal(lineFollower(BEFORE, after)(2), 4);
  });

  it('loses a line that was removed, or replaced by other words', () => {
    assert.equal(lineFollower(BEFORE, 'function mean(numbers) {\n}\n')(2), undefined);
    assert.equal(lineFollower(BEFORE, 'function mean(numbers) {\n  throw new Error();\n}\n')(2), undefined);
  });

  it('finds every line that is left, however the lines are removed, added and moved', () => {
    const lines = Array.from({ length: 12 }, (_, index) => `line${index}`);
    const later = fc.shuffledSubarray([...lines, 'new', 'newer']);
    const findsAll = fc.property(later, (after) => {
      const follow = lineFollower(lines.join('\n'), after.join('\n'));
      for (const [index, line] of lines.entries())
        assert.equal(follow(index + 1), after.indexOf(line) + 1 || undefined);
    });
    fc.assert(findsAll, { seed: 1, numRuns: 200 });
  });
});
