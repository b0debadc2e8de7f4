import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { followLine } from '../../../src/model/lines.js';

describe('followLine', () => {
  it("finds every surviving line again after any edit, by git's own diff", () => {
    const cwd = mkdtempSync(join(tmpdir(), 'lines-'));
    const edit = fc.constantFrom('keep', 'keep', 'keep', 'keep', 'drop', 'insert', 'replace');
    const property = fc.property(
      fc.array(edit, { minLength: 1, maxLength: 40, size: 'max' }),
      fc.nat(3),
      (edits, context) => {
        const before = edits.map((_edit, index) => `-- old ${index}`);
        const after = before.flatMap(
          (line, index) =>
            ({ keep: [line], drop: [], insert: [`++ new ${index}`, line], replace: [`@@ ${index}`] })[
              edits[index] ?? 'keep'
            ],
        );
        for (const [name, lines] of Object.entries({ before, after }))
          writeFileSync(join(cwd, name), lines.map((line) => `${line}\n`).join(''));
        const patch = spawnSync(
          'git',
          ['diff', '--no-index', '--no-color', '--no-ext-diff', `-U${context}`, 'before', 'after'],
          { cwd, encoding: 'utf8' },
        ).stdout;
        for (const [index, line] of before.entries())
          if (after.includes(line)) assert.equal(followLine(patch, index + 1), after.indexOf(line) + 1);
      },
    );
    fc.assert(property, { seed: 3, numRuns: 200 });
    rmSync(cwd, { recursive: true });
  });

  it('takes a replaced line to its replacement', () => {
    assert.equal(followLine('@@ -1,3 +1,4 @@\n+new\n a\n-b\n+B\n c\n', 2), 3);
  });
});
