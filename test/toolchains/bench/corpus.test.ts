import assert from 'node:assert/strict';
import { loadCases } from '../../../bench/review/corpus.js';
import { attempt, runHiddenTest, withRepository, writeFiles } from '../../../bench/review/repository.js';
import { failedToLoad } from '../../../src/project/proof.js';
import { INSTALL_MS, toolEnvironment } from '../../support/toolchains.js';
import { temporaryVariables } from '../../unit/project/support/files.js';

describe("the review benchmark's cases", function () {
  this.timeout(INSTALL_MS);
  const cases = loadCases();
  const setVariables = temporaryVariables();

  it('are at least 30, in three languages, and two thirds of each have a fault', () => {
    const languages = new Set(cases.map(({ language }) => language));
    assert.ok(cases.length >= 30 && languages.size === 3);
    for (const language of languages) {
      const own = cases.filter((each) => each.language === language);
      assert.equal(own.filter(({ fault }) => fault).length * 3, own.length * 2);
    }
  });

  for (const each of cases) {
    const { name, language, fault, path, source } = each;
    it(`${name} passes its own test, and ${fault ? 'the hidden one only once it is fixed' : 'the hidden one'}`, async () => {
      setVariables(await toolEnvironment(({ Go: 'go', Python: 'python' } as const)[language.name]));
      assert.notEqual(source.base, source.change);
      assert.equal(source.fix !== source.change, fault !== undefined);
      await withRepository(each, async (repository) => {
        const assertPasses = async () => {
          const { passed, output } = await attempt({ shell: language.testCommand }, repository);
          assert.ok(passed, output);
        };
        const { output: history } = await attempt(['git', 'log', '--all', '--patch'], repository);
        for (const secret of [name, fault?.description ?? name, 'withheld'])
          assert.ok(!history.includes(secret), secret);

        await assertPasses();
        const { passed, output } = await runHiddenTest(each, repository);
        assert.equal(passed, fault === undefined, output);
        assert.ok(!failedToLoad(output, each.hiddenTest.path), output);
        if (!fault) return;
        await writeFiles(repository, { [path]: source.fix });
        await assertPasses();
      });
    });
  }
});
