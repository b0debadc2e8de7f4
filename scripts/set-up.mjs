// What a fresh clone needs before anything runs. Only Node's own modules can be used here.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

// Set-up talks on stderr, so that `npm start -- --json` keeps stdout to itself.
const options = { cwd: root, stdio: ['ignore', 2, 2] };

/** Runs npm with fixed words, through a shell because on Windows it is a batch file. */
export const npm = (...words) => spawnSync(['npm', ...words].join(' '), { ...options, shell: true }).status === 0;

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function install() {
  const installed = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
  if (!installed && !npm('ci', '--ignore-scripts', '--include=dev', '--global=false', '--loglevel=error'))
    process.exit(1);
}

export function setUp() {
  install();
  build();
}

export function build() {
  if (spawnSync(process.execPath, ['esbuild.mjs'], options).status !== 0) process.exit(1);
}
