import assert from 'node:assert/strict';
import { readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { copyFolder } from '../../../src/project/dependencies/copy.js';
import { agreesWithLockfile } from '../../../src/project/dependencies/node-locked.js';
import { disagreementOf } from '../../../src/project/dependencies/python-locked.js';
import { Relocation } from '../../../src/project/dependencies/relocation.js';
import { type PackageManager, parsePackage } from '../../../src/project/package-json.js';
import { onlyOn, POSIX } from '../../support/platform.js';
import { type Files, reader, scratchFolders, writeFiles } from './support/files.js';
import { Workplace } from './support/workplace.js';

describe('a clean gate', () => {
  const folder = scratchFolders();

  it("holds the user's node_modules to the manifest and the lockfile", () => {
    const agrees = (manager: PackageManager, files: Files, range = '^1.0.0') => {
      const root = folder();
      writeFiles(root, { 'node_modules/dep/package.json': '{"version":"1.2.0"}', ...files });
      return agreesWithLockfile(root, manager, parsePackage(JSON.stringify({ dependencies: { dep: range } })));
    };
    const locking = (version: string, more = {}) => ({
      'package-lock.json': JSON.stringify({ packages: { '': {}, 'node_modules/dep': { version }, ...more } }),
    });
    assert.ok(agrees('npm', {}) && !agrees('npm', {}, '^2.0.0'));
    assert.ok(agrees('npm', locking('1.2.0', { 'node_modules/mac': { version: '1.0.0', optional: true } })));
    assert.ok(!agrees('npm', locking('1.3.0')));
    assert.ok(!agrees('npm', locking('1.2.0', { 'node_modules/deep': { version: '1.0.0' } })));
    assert.ok(!agrees('npm', { ...locking('1.2.0'), 'node_modules/@old/one/index.js': '' }));
    assert.ok(agrees('pnpm', { 'pnpm-lock.yaml': 'a\r\n', 'node_modules/.pnpm/lock.yaml': 'a\n' }));
    assert.ok(!agrees('pnpm', { 'pnpm-lock.yaml': 'a\n', 'node_modules/.pnpm/lock.yaml': 'b\n' }));
    const integrity = { 'node_modules/.yarn-integrity': '{"lockfileEntries":{"dep@1":"dep-1.2.0.tgz"}}' };
    assert.ok(agrees('yarn', { ...integrity, 'yarn.lock': 'dep@1:\n  resolved "dep-1.2.0.tgz"\n' }));
    assert.ok(!agrees('yarn', { ...integrity, 'yarn.lock': 'dep@1:\n  resolved "dep-1.3.0.tgz"\n' }));
  });

  it("holds the user's Python packages to the requirements and the lockfile", async () => {
    const packages = folder();
    writeFiles(packages, { 'My_Dep-1.2.0.dist-info/RECORD': '' });
    const lack = (files: Files) => disagreementOf({ names: Object.keys(files), read: reader(files) }, [packages]);
    assert.equal(await lack({ 'requirements.txt': 'my-dep==1.2 # note\n-e .\nother; os_name == "nt"\n' }), undefined);
    assert.match(
      (await lack({ 'requirements.txt': 'my.dep>=1.10' })) ?? '',
      /1\.2\.0 is installed, not 1\.10 or later/,
    );
    assert.match(
      (await lack({ 'pyproject.toml': '[project]\ndependencies = ["made-up"]' })) ?? '',
      /made-up is not installed/,
    );
    assert.match((await lack({ 'uv.lock': '[[package]]\nname = "my-dep"\nversion = "2.0"' })) ?? '', /2\.0 is locked/);
  });

  it('builds again for each tree what a set-up command builds, but installs only once', async () => {
    const place = await new Workplace(folder()).create({ 'a.txt': 'old' });
    const building = 'mkdir dist && cp a.txt dist/';
    await place.provide({ setupCmd: building });
    place.write({ 'a.txt': 'new' });
    await place.provide({ setupCmd: building, tree: 'second' });
    assert.equal(place.text('dist/a.txt'), 'new');

    for (const tree of ['first', 'second']) await place.provide({ setupCmd: 'mkdir node_modules', tree });
    assert.equal(place.ran.length, 3);
  });

  it('keeps no cache of another run among the dependencies', async () => {
    const place = await new Workplace(folder()).create({ 'package.json': '{}' });
    writeFiles(place.checkout, { 'node_modules/dep/index.js': '' });
    await place.provide();
    place.write({ 'node_modules/.cache/compiled.js': '' });
    await place.provide();
    assert.equal(place.text('node_modules/.cache/compiled.js'), undefined);
  });

  it('copies the ignored files that .worktreeinclude names, and no others', async () => {
    const place = await new Workplace(folder()).create({
      '.gitignore': '.env*\ndata\n',
      '.worktreeinclude': '.env*\r\n!.env.live\r\n*.db\r\n',
    });
    writeFiles(place.checkout, {
      '.env': '',
      'web/.env.test': '',
      '.env.live': '',
      'data/a.db': '',
      'data/b.txt': '',
      'untracked.db': '',
    });
    assert.deepEqual((await place.provide()).sort(), ['.env', 'data/a.db', 'web/.env.test']);
  });

  for (const [how, clone] of [
    ['by itself', undefined],
    ["with the system's program", ['cp', '-RP']],
    ['where that program fails', ['false']],
  ] as const)
    onlyOn(
      POSIX,
      it(`copies a folder ${how}, sharing nothing with the original`, async () => {
        const [checkout, worktree] = [folder(), folder()];
        writeFiles(checkout, { 'all/file': checkout, 'all/cache/old': '' });
        symlinkSync(join(checkout, 'own'), join(checkout, 'all/link'));
        const rules = {
          relocation: new Relocation([[checkout, worktree]]),
          holdsPaths: () => true,
          skips: (path: string) => path.endsWith('cache'),
        };
        await copyFolder(join(checkout, 'all'), join(worktree, 'all'), rules, clone);
        assert.equal(readlinkSync(join(worktree, 'all/link')), '../own');
        assert.deepEqual(
          [checkout, worktree].map((root) => readFileSync(join(root, 'all/file'), 'utf8')),
          [checkout, worktree],
        );
        assert.equal(statSync(join(worktree, 'all/cache'), { throwIfNoEntry: false }), undefined);
      }),
    );
});
