import assert from 'node:assert/strict';
import { lstatSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { PYTHON, scriptsOf } from '../../../src/project/python.js';
import { PROJECTS } from '../../support/projects.js';
import { INSTALL_MS, toolEnvironment } from '../../support/toolchains.js';
import { scratchFolders, temporaryVariables } from '../../unit/project/support/files.js';
import { Workplace } from '../../unit/project/support/workplace.js';

const stateOf = (root: string) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => !path.startsWith('.git'))
    .map((path) => `${path} ${lstatSync(join(root, path)).mtimeMs}`);

describe('a worktree of a real project', function () {
  this.timeout(INSTALL_MS);
  const folder = scratchFolders();
  const setVariables = temporaryVariables();

  for (const { name, tool, files, install, source, proof } of PROJECTS) {
    it(`runs its own code, and a proof alone, with ${name}`, async () => {
      setVariables(await toolEnvironment(tool));
      const place = await new Workplace(folder()).create(files, install);
      const before = stateOf(place.checkout);
      await place.provide();
      const gate = await place.testGate();
      await place.run(gate);
      assert.equal(await place.run('git status --porcelain --untracked-files=no'), '');

      await place.clean();
      const setUps = place.ran.length;
      await place.provide();
      assert.equal(place.ran.length, setUps, 'set up twice');
      const broken = place.text(source)?.replace('n * 2', 'n * 2 + 1') ?? '';
      place.write({ [source]: broken });
      assert.equal((await place.attempt(gate)).passed, false, "the checkout's code ran");

      if (proof) {
        const attemptProof = async (content: string) => {
          place.write({ [proof.path]: content });
          return place.tryProof(gate, proof.path);
        };
        assert.equal(await attemptProof(proof.broken), 'broken');
        assert.equal(await attemptProof(proof.content), 'fails');
        place.write({ [source]: files[source]?.replace('n * 2', 'n - 1').replace('n < 0', 'n < -100') ?? '' });
        assert.equal(await attemptProof(proof.content), 'passes');
      }
      assert.deepEqual(stateOf(place.checkout), before);
    });
  }

  for (const { name, tool, files, install, source } of PROJECTS.filter((project) => 'package.json' in project.files)) {
    it(`installs a dependency that an agent added, and leaves the lockfile, with ${name}`, async () => {
      setVariables(await toolEnvironment(tool));
      const place = await new Workplace(folder()).create(files, install);
      await place.provide();
      place.write({
        'package.json': place.text('package.json')?.replace('"dependencies": {', '$& "extra": "file:./extra",') ?? '',
        'extra/package.json': '{ "name": "extra", "version": "1.0.0" }',
        'extra/index.js': '',
        'test/extra.test.js': "require('extra');",
      });
      await place.provide();
      await place.run(await place.testGate());
      assert.equal(await place.run('git diff --name-only'), 'package.json');
      place.write({ [source]: 'module.exports = () => "from the worktree";' });
      assert.match(await place.run(tool === 'berry' ? 'yarn double' : 'node_modules/.bin/double'), /from the worktree/);
    });
  }

  for (const { name, tool, files, install, source } of PROJECTS.filter((project) =>
    /^(venv|uv|Poetry)$/.test(project.name),
  )) {
    it(`makes do offline after a change to pyproject.toml, in an active environment, with ${name}`, async () => {
      setVariables(await toolEnvironment(tool));
      const place = await new Workplace(folder()).create(files, install);
      const venv = join(place.checkout, '.venv');
      setVariables({
        VIRTUAL_ENV: venv,
        PATH: [scriptsOf(venv), process.env.PATH].join(delimiter),
        PYTHONPATH: join(place.checkout, 'src'),
      });
      place.write({ 'pyproject.toml': place.text('pyproject.toml')?.replace('"1.0"', '"1.1"') ?? '' });
      await place.provide();
      await place.run(await place.testGate());
      assert.equal(await place.run('git diff --name-only'), 'pyproject.toml');
      await place.run(`git rm -rq ${source} && rm -rf src`);
      assert.match((await place.attempt('pytest')).output, /No module named 'doubler'/);
    });
  }

  it('gives each Python project in a subfolder an environment of its own', async () => {
    setVariables(await toolEnvironment('python'));
    const project = (name: string) => ({
      [`${name}/pyproject.toml`]: `[project]\nname = "${name}"\nversion = "1"\n[tool.pytest.ini_options]\n`,
      [`${name}/src/own/__init__.py`]: `NAME = "${name}"\n`,
    });
    const place = await new Workplace(folder()).create({ ...project('api'), ...project('worker') });
    place.folders = ['api', 'worker'];
    await place.provide();
    for (const name of place.folders)
      assert.equal(await place.run(`cd ${name} && python -c "import own, pytest; print(own.NAME)"`), name);
  });

  it('installs nothing for Python that is only a side of the project', async () => {
    setVariables(await toolEnvironment('python'));
    const place = await new Workplace(folder()).create({ 'requirements.txt': 'sphinx\n', 'package.json': '{}' });
    await place.provide();
    assert.doesNotMatch(place.ran.join(), /install/);
  });

  it("reports the installer's output when pytest is needed and cannot be had", async () => {
    setVariables(await toolEnvironment('python'));
    const files = { '.gitignore': '.venv\n', 'requirements.txt': 'pytest\n' };
    const place = await new Workplace(folder()).create(files, `${PYTHON} -m venv --without-pip .venv`);
    await assert.rejects(place.provide(), /No matching distribution found for pytest/);
  });

  it("uses the packages of the user's own environment, and never writes there", async () => {
    setVariables(await toolEnvironment('python'));
    const files = { '.gitignore': 'venv\n', 'setup.py': '', 'app/__init__.py': '' };
    const place = await new Workplace(folder()).create(files, `${PYTHON} -m venv venv`);
    const before = stateOf(place.checkout);
    await place.provide();
    assert.ok((await place.run('pip3 --version')).includes(join(place.worktree, '.venv')));
    assert.deepEqual(stateOf(place.checkout), before);
  });
});
