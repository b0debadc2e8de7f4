// A virtual environment cannot be copied or shared: its scripts name its own path, and an editable install names the
// checkout. So a new one is made, with no network, from the packages that an interpreter of the user's already has.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { isWindows } from '../../process/platform.js';
import { inFolder } from '../gates/lines.js';
import { interpreterOf, scriptsOf } from '../python.js';
import { quoted } from '../shell.js';
import { copy } from './copy.js';
import { namesIn, realPathOf, remove, within } from './disk.js';
import { type Move, Relocation } from './relocation.js';
import type { Site } from './site.js';

export const VENV = '.venv';

/** Makes the environment, and notes in it where the interpreter that ran this keeps its packages. */
const CREATE = [
  'import json,os,site,sys,venv',
  "venv.create('.venv',symlinks=os.name!='nt')",
  'user=[site.getusersitepackages()] if site.ENABLE_USER_SITE else []',
  'folders=[p for p in sys.path if p in user+site.getsitepackages() and p!=sys.prefix]',
  "json.dump({'prefix':sys.prefix,'folders':folders},open('.venv/origin.json','w'))",
].join(';');
const originSchema = z.object({ prefix: z.string(), folders: z.array(z.string()) });

/** The files through which the various build tools make an install editable. */
const isPointer = (path: string): boolean =>
  /(?<!^distutils-precedence)\.(pth|egg-link)$|^_+editable.*\.py$/.test(basename(path));

export function packagesOf(venv: string): string {
  if (isWindows) return join(venv, 'Lib', 'site-packages');
  return join(venv, 'lib', namesIn(join(venv, 'lib')).find((name) => name.startsWith('py')) ?? '', 'site-packages');
}

/** Without these, the names would reach the user's own copies, and with them the user's install. */
async function addLaunchers(venv: string, folders: readonly string[]): Promise<void> {
  const importing = ['coverage', 'mypy', 'pylint'].filter((name) => folders.some((it) => existsSync(join(it, name))));
  for (const name of ['pytest', 'pip', ...importing]) {
    const path = join(scriptsOf(venv), name);
    if (isWindows) await writeFile(`${path}.cmd`, `@"%~dp0python.exe" -m ${name} %*\r\n`);
    else await writeFile(path, `#!/bin/sh\nexec ${quoted(interpreterOf(venv))} -m ${name} "$@"\n`, { mode: 0o755 });
  }
}

/**
 * Makes the environment of a project's folder from that of `python`, a shell word, and points it at the worktree's code.
 * Gives the folders in which it finds packages.
 */
export async function deriveVenv(
  { worktree, checkout, run }: Site,
  project: string,
  python: string,
): Promise<string[]> {
  const venv = join(worktree, project, VENV);
  await remove(venv);
  // -P is too new, so the project's own modules are kept from hiding the standard ones by hand.
  await run(inFolder(project, `${python} -B -c "import sys;sys.path[:]=filter(None,sys.path);${CREATE}"`));
  const { prefix, folders } = originSchema.parse(JSON.parse(await readFile(join(venv, 'origin.json'), 'utf8')));
  const isVenv = existsSync(join(prefix, 'pyvenv.cfg'));
  const moves: Move[] = isVenv ? [[prefix, venv]] : [];
  const relocation = new Relocation([...moves, [checkout, worktree]]);
  const packages = packagesOf(venv);

  // Packages in the checkout are copied, since importing them would write there. The others are used where they are,
  // as plain folders, which keeps Python from following their pointers; those are copied and turned instead.
  const borrowed = folders.filter((folder) => within(checkout, realPathOf(folder)) === undefined);
  for (const folder of folders) {
    const isWanted = borrowed.includes(folder) ? isPointer : (path: string) => basename(path) !== '__pycache__';
    await copy(realPathOf(folder), packages, {
      relocation,
      holdsPaths: (source) => isPointer(source) || basename(source) === 'direct_url.json',
      skips: (source, target) => !isWanted(source) || (dirname(target) === packages && existsSync(target)),
    });
  }
  // Read first, so that the worktree's code also wins over a copy of the project that was installed for good.
  const sources = [join(worktree, project, 'src')].filter(
    (folder) => existsSync(folder) && !existsSync(join(folder, '__init__.py')),
  );
  const first = `import sys;sys.path[:0]=${JSON.stringify(sources)}`;
  await writeFile(join(packages, '0-worktree.pth'), `${first}\n`);
  await writeFile(join(packages, 'zz-borrowed.pth'), borrowed.map((folder) => `${folder}\n`).join(''));

  await addLaunchers(venv, folders);
  // On Windows, a script is a program with its interpreter's path built in.
  if (isVenv && !isWindows)
    await copy(realPathOf(scriptsOf(prefix)), scriptsOf(venv), {
      relocation,
      holdsPaths: () => true,
      skips: (_, target) => existsSync(target),
    });
  return [packages, ...borrowed];
}
