import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { safeName, splitRunId } from '../../../src/model/names.js';

describe('safeName', () => {
  it('keeps a name that is safe already, in any script', () => {
    for (const name of ['peer-auth', 'v1.2_Fix', 'приветствие', '挨拶']) assert.equal(safeName(name), name);
  });

  it('gives a name that git takes for a branch and every system for a folder', () => {
    const awkward = fc.constantFrom(
      '..',
      '.',
      '-',
      '/',
      '\\',
      '@{',
      '.lock',
      'CON',
      'nul',
      ' ',
      '~',
      'a',
      '😀',
      '\0',
      '語'.repeat(30),
    );
    const property = fc.property(
      fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 2 })), maxLength: 6 }),
      (text) => {
        const name = safeName(text);
        assert.equal(spawnSync('git', ['check-ref-format', `refs/heads/loop/${name}/1`]).status, 0, name);
        assert.doesNotMatch(name, /^[.-]|\.$|[<>:"/\\|?*@]|^(con|nul)(\.|$)/i);
        assert.ok(Buffer.byteLength(name) <= 220);
        assert.deepEqual([safeName(name), splitRunId(`${name}/7`)], [name, { feature: name, number: 7 }]);
      },
    );
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
