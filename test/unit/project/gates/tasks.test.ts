import assert from 'node:assert/strict';
import { join } from 'node:path';
import { onlyOn, POSIX } from '../../../support/platform.js';
import { scratchFolders, temporaryVariables, writeFiles } from '../support/files.js';
import { gatesOf, installedPrograms, job, skippedOf, workflow } from './support.js';

const running = (...steps: string[]) => workflow({ ci: job(steps) });

describe('the gates behind a task runner', () => {
  const [folder, setVariables] = [scratchFolders(), temporaryVariables()];
  const install = installedPrograms();

  const TOX = {
    'tox.ini': `[tox]\r\nenvlist = py{311,312},lint\r\n[testenv]\r\nsetenv =\r\n  MODE = a\r\ncommands =\r\n  {envpython} -m pytest \\\r\n    {posargs:tests}\r\n  lint: never\r\n[testenv:lint]\r\nsetenv =\r\ncommands =\r\n  ruff check .\r\n  - mypy\r\n`,
    ...running('pip install tox', 'tox'),
  };

  it("runs tox's commands in the worktree's own environment", async () => {
    install('ruff', 'tox');
    assert.deepEqual(await gatesOf(TOX), ['test: MODE=a python -m pytest tests', 'ruff: ruff check .']);
  });

  it('leaves it to tox where only that can fetch a tool, and else names the tool', async () => {
    assert.deepEqual(await skippedOf(TOX), ['!ruff needs ruff, which is not installed']);
    install('tox');
    assert.ok((await gatesOf(TOX)).some((gate) => gate.endsWith(': tox')));
  });

  onlyOn(
    POSIX,
    it('does not take a linter without its plugins for the one that CI runs', async () => {
      const root = folder();
      writeFiles(root, {
        'bin/flake8': '#!/bin/sh\n',
        'lib/python3.12/site-packages/flake8_one-1.dist-info/RECORD': '',
      });
      setVariables({ PATH: join(root, 'bin') });
      const needing = (plugin: string) => ({
        'tox.ini': `[testenv]\ndeps = ${plugin}\ncommands = flake8 src\n`,
        ...running('tox'),
      });
      assert.deepEqual(await gatesOf(needing('flake8-one>=1')), ['flake8: flake8 src']);
      assert.deepEqual(await skippedOf(needing('flake8-two')), ['!flake8 needs flake8-two, which is not installed']);
    }),
  );

  it("reads tox's TOML, nox's sessions, and make's targets without their installs", async () => {
    install('mypy', 'ruff', 'make');
    const files = {
      'pyproject.toml': '[tool.tox.env.typing]\ncommands = [["mypy", { replace = "posargs", default = ["src"] }]]\n',
      'noxfile.py':
        '@nox.session\ndef lint(session):\n    session.install("ruff")\n    session.run(\n        "ruff", "check", *session.posargs)\n',
      Makefile: 'DIR = tests\ndeps:\n\tpip install -U pytest\ntest: deps\n\t@pytest $(DIR)\n',
      ...running('uv run --locked --group dev tox run -e typing', 'nox -s lint', 'make test'),
    };
    assert.deepEqual(await gatesOf(files), ['mypy: mypy src', 'ruff: ruff check', 'test: pytest tests']);
  });

  it('runs pre-commit in place of the tools that it runs, and those tools where it is missing', async () => {
    const hooks = [{ id: 'ruff', args: ['--fix'] }, { id: 'check-yaml' }, { id: 'mypy', stages: ['manual'] }];
    const files = {
      'ruff.toml': '',
      '.pre-commit-config.yaml': `repos:\n- hooks:\n${hooks.map((it) => `  - ${JSON.stringify(it).replace('"id":"ruff"', 'id: ruff')}\n`).join('')}`,
    };
    install('ruff', 'pre-commit');
    assert.deepEqual(await gatesOf(files), ['pre-commit: pre-commit run --all-files']);
    install('ruff');
    assert.deepEqual(await gatesOf(files), ['ruff: ruff check --no-fix .']);
    assert.deepEqual(await skippedOf(files), [
      'pre-commit needs pre-commit, which is not installed, for the hooks check-yaml',
    ]);
  });
});
