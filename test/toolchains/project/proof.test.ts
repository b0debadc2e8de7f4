import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { failedToLoad, proofPathFault } from '../../../src/project/proof.js';
import { INSTALL_MS, npmPackages } from '../../support/toolchains.js';
import { scratchFolders } from '../../unit/project/support/files.js';
import { Workplace } from '../../unit/project/support/workplace.js';

describe('proofPathFault', () => {
  it('accepts test files', () => {
    for (const path of [
      'checks/a1.sh',
      './test/a.test.ts',
      'app/(shop)/[id]/page.test.tsx',
      'tests/test_größe.py',
      'src/build/a_test.go',
      'test/config.test.js',
    ])
      assert.equal(proofPathFault(path), undefined, path);
  });

  const REFUSED: [RegExp, string[]][] = [
    [/not relative/, ['/tmp/a.js', 'C:a.js', '\\\\host\\a.js', '~/a.js']],
    [/leaves/, ['../a.js', 'test/../../a.js', 'test\\..\\..\\a.js']],
    [/git/, ['.git/hooks/pre-commit', 'a/.GIT/config', '.gitattributes']],
    [/characters/, ['', 'GIT~1/config', '.g\u200Cit/config', 'a.js:stream', 'a;b.js', '$(a).js', 'a\nb.js', '%a%.js']],
    [/plain file name/, ['.git./config', '--require.js', 'test/', 'a//b.js', 'test/nul.js', '@args']],
    [
      /configuration/,
      [
        'tests/conftest.py',
        'Jest.config.js',
        'a/package.json',
        '.mocharc.js',
        '.cargo/config.toml',
        'build.rs',
        'GNUmakefile',
        'yarn.lock',
      ],
    ],
    [/dependencies/, ['node_modules/a/index.js', 'a/Node_Modules/b.js']],
  ];
  for (const [reason, paths] of REFUSED)
    it(`refuses with ${reason.source}`, () =>
      paths.forEach((path) => assert.match(proofPathFault(path) ?? '', reason, path)));
});

describe('a proof', () => {
  const folder = scratchFolders();

  const RUNNERS = {
    'node --test': "import { it } from 'node:test';",
    'mocha test': '',
    'vitest run': "import { it } from 'vitest';",
    jest: '',
  };
  for (const [script, prelude] of Object.entries(RUNNERS)) {
    it(`runs one file with ${script}, and tells a broken proof from a failing one`, async () => {
      const isModule = prelude !== '';
      const source = (body: string, from = '../app.js') =>
        `${prelude}\n${isModule ? `import app from '${from}';` : `const app = require('${from}');`}\nit('a', () => { ${body} });\n`;
      const place = await new Workplace(folder()).create({
        'package.json': JSON.stringify({ type: isModule ? 'module' : undefined, scripts: { test: script } }),
        'app.js': `${isModule ? 'export default' : 'module.exports ='} { parse: (text) => JSON.parse(text), slip: () => undeclared };`,
        'test/other.test.js': source('throw new Error();'),
      });
      symlinkSync(
        join(await npmPackages('jest@29.7.0', 'mocha@11.7.4', 'vitest@3.2.4'), 'node_modules'),
        join(place.worktree, 'node_modules'),
      );
      const path = 'test/my proof.test.js';
      const outcomeOf = async (content: string) => {
        place.write({ [path]: content });
        return place.tryProof('npm test', path);
      };
      const outcomes = [];
      for (const content of [
        source(''),
        source('app.parse("{");'),
        source('app.slip();'),
        source('('),
        source('app.slip();', './missing.js'),
        source('typo();'),
      ])
        outcomes.push(await outcomeOf(content));
      assert.deepEqual(outcomes, ['passes', 'fails', 'fails', 'broken', 'broken', 'broken']);
    }).timeout(INSTALL_MS);
  }

  it('tells a shell script that is broken from one that fails', async () => {
    const place = await new Workplace(folder()).create({ 'a.sh': 'if then\n', 'b.sh': 'grep -q fixed missing.txt\n' });
    assert.ok(failedToLoad((await place.attempt('sh a.sh')).output, 'a.sh'));
    assert.ok(!failedToLoad((await place.attempt('sh b.sh')).output, 'b.sh'));
  });
});
