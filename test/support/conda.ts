// Programs that the tests need from conda-forge, installed once into the user's cache.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import envPaths from 'env-paths';
import { execa } from 'execa';
import which from 'which';
import { codeOf } from '../../src/model/errors.js';
import { exists } from '../../src/process/platforms/signals.js';

/** Where tests keep what they download. It outlives a clone. */
export const testCache = envPaths('adversarial-loop-tests', { suffix: '' }).cache;

/** The prefix of an environment that holds `specs`, such as `['code-server=4.114']`. */
export async function condaEnvironment(name: string, specs: string[]): Promise<string> {
  const prefix = join(testCache, `${name}-${createHash('sha256').update(specs.join(' ')).digest('hex').slice(0, 8)}`);
  // An environment cannot be moved into place, since it holds its own path. A mark tells a whole one from a part.
  const whole = `${prefix}.whole`;
  const isWhole = () => existsSync(whole) && existsSync(prefix);
  if (isWhole()) return prefix;

  mkdirSync(testCache, { recursive: true });
  const lock = `${prefix}.lock`;
  while (!take(lock)) await sleep(500);
  try {
    if (isWhole()) return prefix;
    const installer = findInstaller(specs);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa(installer, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, ...specs]);
    writeFileSync(whole, '');
    return prefix;
  } finally {
    rmSync(lock, { force: true });
  }
}

function findInstaller(specs: string[]): string {
  const found = ['micromamba', 'mamba', 'conda'].map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new Error(
    `The tests need ${specs.join(', ')} from conda-forge, but none of micromamba, mamba and conda is on PATH. ` +
      'Install micromamba (https://mamba.readthedocs.io) and run them again.',
  );
}

function take(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  try {
    const owner = Number(readFileSync(lock, 'utf8'));
    if (owner > 0 && !exists(owner)) rmSync(lock, { force: true });
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  return false;
}
