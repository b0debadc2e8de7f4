import assert from 'node:assert/strict';
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { UsageError } from '../../../src/model/errors.js';
import { projectEnvironment, provideDependencies } from '../../../src/project/dependencies.js';
import { scriptsOf } from '../../../src/project/python.js';
import { onlyOn, POSIX } from '../../support/platform.js';
import { scratchFolders, temporaryVariables, writeFiles } from '../../unit/project/support/files.js';
import { Workplace } from '../../unit/project/support/workplace.js';

const NODE = {
  '.gitignore': 'node_modules\n',
  'package.json': '{"dependencies":{"dep":"file:missing.tgz"}}',
  'packages/own/index.js': '',
};

describe('provideDependencies', () => {
  const folder = scratchFolders();
  async function installed(files = {}): Promise<Workplace> {
    const place = await new Workplace(folder()).create({ ...NODE, ...files });
    writeFiles(place.checkout, { 'node_modules/dep/index.js': 'dep' });
    return place;
  }

  it('does nothing for a project of no known kind, or with no dependencies', async () => {
    for (const name of ['a.txt', 'package.json']) {
      const { worktree, checkout, stampFile } = await new Workplace(folder()).create({ [name]: '{}' });
      const never = () => assert.fail('costly');
      assert.deepEqual(
        await provideDependencies({
          worktree,
          checkout,
          stampFile,
          tree: '',
          folders: [],
          copy: [],
          files: never,
          ignored: never,
          run: never,
        }),
        [],
      );
    }
  });

  onlyOn(
    POSIX,
    it('turns links and shims towards the worktree, and keeps those that lead elsewhere', async () => {
      const place = await installed();
      const { root, checkout, worktree } = place;
      writeFiles(root, { 'sibling/index.js': '' });
      writeFiles(checkout, {
        'node_modules/.bin/tool': `#!/bin/sh\necho "${checkout}/node_modules:${checkout}-2"`,
        'node_modules/.cache/a': '',
      });
      const links = {
        relative: '../packages/own',
        absolute: join(checkout, 'packages/own'),
        around: '../../my project/packages/own',
        out: '../../sibling',
      };
      for (const [name, target] of Object.entries(links)) symlinkSync(target, join(checkout, 'node_modules', name));
      await place.provide();
      const own = join(worktree, 'packages/own');
      assert.deepEqual(
        Object.keys(links).map((name) => realpathSync(join(worktree, 'node_modules', name))),
        [own, own, own, join(root, 'sibling')],
      );
      assert.equal(await place.run('node_modules/.bin/tool'), `${worktree}/node_modules:${checkout}-2`);
      assert.equal(place.text('node_modules/.cache/a'), undefined);
      assert.deepEqual(place.ran, []);
    }),
  );

  onlyOn(
    POSIX,
    it("copies a node_modules that is a link to another clone's", async () => {
      const place = await installed();
      writeFiles(join(place.root, 'other'), NODE);
      symlinkSync('../packages/own', join(place.checkout, 'node_modules/own'));
      renameSync(join(place.checkout, 'node_modules'), join(place.root, 'other/node_modules'));
      symlinkSync('../other/node_modules', join(place.checkout, 'node_modules'));
      await place.provide();
      assert.ok(lstatSync(join(place.worktree, 'node_modules')).isDirectory());
      assert.equal(realpathSync(join(place.worktree, 'node_modules/own')), join(place.worktree, 'packages/own'));
    }),
  );

  it('copies the dependencies of packages in subfolders', async () => {
    const place = await new Workplace(folder()).create({ 'web/package.json': '{}' });
    writeFiles(place.checkout, { 'web/node_modules/dep/index.js': 'dep' });
    assert.deepEqual(await place.provide(), ['web/node_modules']);
    assert.equal(place.text('web/node_modules/dep/index.js'), 'dep');
  });

  it('copies again only if the folder is gone, unfinished, or was changed', async () => {
    const place = await installed();
    const copiesAgainAfter = async (event: () => void) => {
      place.write({ 'node_modules/.mark': '' });
      event();
      await place.provide();
      assert.equal(place.text('node_modules/dep/index.js'), 'dep');
      return place.text('node_modules/.mark') === undefined;
    };
    await place.provide();
    assert.ok(
      !(await copiesAgainAfter(() =>
        place.write({ 'package.json': NODE['package.json'].replace('{', '{"scripts":{},') }),
      )),
    );
    assert.ok(await copiesAgainAfter(() => rmSync(join(place.worktree, 'node_modules'), { recursive: true })));
    assert.ok(await copiesAgainAfter(() => rmSync(place.stampFile)));
    assert.ok(await copiesAgainAfter(() => place.write({ 'node_modules/dep/index.js': 'patched' })));
    assert.ok(await copiesAgainAfter(() => place.write({ 'node_modules/planted/index.js': '' })));
    assert.ok(await copiesAgainAfter(() => writeFiles(place.checkout, { 'node_modules/newer/index.js': '' })));
  });

  it('reports a failed install, and does not take what it left for finished', async () => {
    const place = await installed();
    await place.provide();
    place.write({ 'package.json': '{"dependencies":{"other":"file:other.tgz"}}' });
    await assert.rejects(place.provide(), /other\.tgz/);
    place.write({ 'package.json': NODE['package.json'], 'node_modules/dep/index.js': 'half' });
    await place.provide();
    assert.equal(place.text('node_modules/dep/index.js'), 'dep');
  });

  it("removes an earlier run's node_modules, but neither a tracked one nor what a link points at", async () => {
    const tracked = await new Workplace(folder()).create({ 'package.json': '{}', 'node_modules/a.js': 'committed' });
    writeFiles(tracked.checkout, { 'node_modules/a.js': 'edited' });
    await tracked.provide();
    assert.equal(tracked.text('node_modules/a.js'), 'committed');

    const place = await new Workplace(folder()).create({ 'kept/a.txt': '' });
    symlinkSync(join(place.checkout, 'kept'), join(place.worktree, 'node_modules'), 'junction');
    await place.provide();
    await place.clean();
    assert.ok(!existsSync(join(place.worktree, 'node_modules')) && existsSync(join(place.checkout, 'kept/a.txt')));
  });

  it('runs a given command in place of all that, again when a manifest changes or its work is gone', async () => {
    const place = await installed();
    await place.provide({ setupCmd: '' });
    const setupCmd = 'echo made > packages/own/made.js';
    assert.deepEqual(await place.provide({ setupCmd }), ['packages/own/made.js']);
    await place.provide({ setupCmd });
    assert.equal(place.ran.length, 1);
    rmSync(join(place.worktree, 'packages/own/made.js'));
    await place.provide({ setupCmd });
    place.write({ 'package.json': '{}' });
    await place.provide({ setupCmd });
    assert.equal(place.ran.length, 3);
  });

  it('copies what --copy names, never over a tracked file or through a link', async () => {
    const place = await new Workplace(folder()).create({ 'config/app.json': 'committed' });
    const { root, checkout, worktree } = place;
    writeFiles(checkout, {
      '.env': 'a',
      'config/app.json': 'edited',
      'config/local.json': 'b',
      'data/x/y.db': 'c',
      'out/z.db': 'd',
    });
    mkdirSync(join(root, 'outside'));
    symlinkSync(join(root, 'outside'), join(worktree, 'out'), 'junction');
    symlinkSync(join(root, 'outside/env'), join(worktree, '.env'), 'junction');
    const copied = await place.provide({ copy: ['./.env', 'config/', '**/*.db', 'nothing*'] });
    assert.deepEqual(
      copied.map((path) => [path, place.text(path)]),
      [
        ['.env', 'a'],
        ['config/local.json', 'b'],
        ['data/x/y.db', 'c'],
      ],
    );
    assert.equal(place.text('config/app.json'), 'committed');
    assert.deepEqual(readdirSync(join(root, 'outside')), []);
    for (const glob of ['../outside', root, '.git/config'])
      await assert.rejects(place.provide({ copy: [glob] }), UsageError);
  });
});

describe('projectEnvironment', () => {
  const folder = scratchFolders();
  const setVariables = temporaryVariables();

  it("leads away from the checkout's code", () => {
    const [checkout, worktree, venv] = [folder(), folder(), folder()];
    writeFiles(worktree, { 'pyproject.toml': '' });
    const PATH = [scriptsOf(venv), join(checkout, 'bin'), `${checkout}-tools`].join(delimiter);
    setVariables({ PATH, VIRTUAL_ENV: venv, NODE_PATH: checkout, CARGO_TARGET_DIR: venv });
    const changes = projectEnvironment(worktree, checkout);
    assert.deepEqual(changes.PATH?.split(delimiter), [
      scriptsOf(join(worktree, '.venv')),
      join(worktree, 'bin'),
      `${checkout}-tools`,
    ]);
    assert.deepEqual([changes.NODE_PATH, changes.CARGO_TARGET_DIR], [worktree, join(worktree, 'target')]);
    assert.equal({ ...process.env, ...changes }.VIRTUAL_ENV, undefined);
  });
});
