import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { isWindows } from '../../src/process/platform.js';
import { withProject, type Project } from '../support/project.js';

/** The project's files as a repository elsewhere, so that packing cannot rebuild the bundle that other tests run. */
async function copyOfProject(p: Project): Promise<string> {
  const copy = join(p.root, 'source');
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of stdout.split('\0').filter((it) => it && existsSync(it))) cpSync(path, join(copy, path));
  for (const words of ['init --quiet', 'add --all', 'commit --quiet --message Copy'])
    p.git('-C', copy, ...words.split(' '));
  return copy;
}

async function installAndRun(p: Project, source: string): Promise<void> {
  const prefix = join(p.root, 'installed');
  await execa('npm', ['install', '--global', '--prefix', prefix, '--prefer-offline', source], { cwd: p.root });
  const program = isWindows ? join(prefix, 'adversarial.cmd') : join(prefix, 'bin', 'adversarial');
  // Listing a gate's tests takes files of the package that nothing else needs.
  p.commit({ 'motto.test.js': "require('node:test').test('is there', () => {});\n" });
  await execa(program, p.runArgs('--test-cmd', 'node --test'), { cwd: p.repo, env: p.env, extendEnv: false });
  assert.equal(p.git('show', 'main:motto.txt'), 'slow');
  assert.equal(p.final().gates.at(-1)?.tests?.passed, 1);
}

describe('the command line, installed outside the checkout', function () {
  this.timeout(900_000);

  withProject('from a git URL', async (p) => {
    await installAndRun(p, `git+${pathToFileURL(await copyOfProject(p)).href}`);
  });

  withProject('from npm pack', async (p) => {
    const cwd = await copyOfProject(p);
    await execa('npm', ['pack', '--prefer-offline', '--pack-destination', p.root], { cwd });
    const { stdout: version } = await execa('node', ['-p', "require('./package.json').version"], { cwd });
    await installAndRun(p, join(p.root, `adversarial-loop-${version}.tgz`));
  });
});
