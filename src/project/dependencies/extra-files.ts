import { lstatSync, readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, posix, win32 } from 'node:path';
import ignore from 'ignore';
import picomatch from 'picomatch';
import { UsageError } from '../../model/errors.js';
import { isWindows } from '../../process/platform.js';
import { plain } from '../text.js';
import { copy } from './copy.js';
import { realPathOf, remove, textOf } from './disk.js';
import { Relocation } from './relocation.js';
import type { Site } from './site.js';

/** A wildcard does not look into these. */
const UNSEARCHED = /^(node_modules|\.venv|\.adversarial-(loop|plan)|\.adveloop)$/;

function kindOf(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function filesUnder(root: string, path: string, depth: number): string[] {
  const kind = /(^|\/)\.git$/i.test(path) ? undefined : kindOf(join(root, path));
  if (!kind?.isDirectory()) return kind ? [path] : [];
  const names = depth > 0 ? readdirSync(join(root, path)).filter((name) => !UNSEARCHED.test(name)) : [];
  return names.flatMap((name) => filesUnder(root, posix.join(path, name), depth - 1));
}

/** The files that a glob matches, and those in the folders that it matches. */
function matchesOf(checkout: string, typed: string): string[] {
  const glob = posix.normalize(isWindows ? typed.replaceAll('\\', '/') : typed).replace(/(.)\/$/, '$1');
  if (win32.isAbsolute(glob) || /^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(glob))
    throw new UsageError(`--copy ${typed}: name files of the project, from the repository's root.`);
  const { base, glob: rest, isGlob } = picomatch.scan(glob);
  if (!isGlob || kindOf(join(checkout, glob))) return filesUnder(checkout, glob, Infinity);
  const matches = picomatch(glob, { dot: true });
  const search = (folder: string, depth: number): string[] =>
    (kindOf(join(checkout, folder))?.isDirectory() && depth > 0 ? readdirSync(join(checkout, folder)) : [])
      .filter((name) => name !== '.git' && !UNSEARCHED.test(name))
      .map((name) => posix.join(folder, name))
      .flatMap((path) => (matches(path) ? filesUnder(checkout, path, Infinity) : search(path, depth - 1)));
  return search(base || '.', rest.includes('**') ? Infinity : rest.split('/').length);
}

/** Whether something other than a folder, such as a link out of the worktree, is on the way to a path. */
function isBlocked(worktree: string, path: string): boolean {
  const folder = posix.dirname(path);
  return folder !== '.' && (kindOf(join(worktree, folder))?.isDirectory() === false || isBlocked(worktree, folder));
}

/** The ignored files that the checkout's `.worktreeinclude` names, in the syntax of a `.gitignore`. */
export async function includedFiles(checkout: string, listIgnored: () => Promise<string[]>): Promise<string[]> {
  const patterns = textOf(join(checkout, '.worktreeinclude'));
  if (patterns === undefined) return [];
  const included = ignore({ ignorecase: false }).add(plain(patterns));
  return (await listIgnored())
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => !UNSEARCHED.test(posix.basename(path)))
    .flatMap((path) => filesUnder(checkout, path, Infinity))
    .filter((path) => included.ignores(path));
}

/** Copies the checkout's files that globs match and those that are `included`, and gives their paths. Tracked files are left as they are. */
export async function copyExtraFiles(
  { worktree, checkout, files }: Site,
  globs: readonly string[],
  included: readonly string[],
): Promise<string[]> {
  const matches = new Set([...globs.flatMap((glob) => matchesOf(checkout, glob)), ...included]);
  if (matches.size === 0) return [];
  const relocation = new Relocation([[checkout, worktree]]);
  const tracked = new Set(await files());
  const copied: string[] = [];
  for (const path of matches) {
    const target = join(worktree, path);
    if (tracked.has(path) || isBlocked(worktree, path) || kindOf(target)?.isDirectory()) continue;
    // A linked file is copied as a file, so that no write reaches the original.
    const real = realPathOf(join(checkout, path));
    const source = kindOf(real)?.isFile() ? real : join(checkout, path);
    await mkdir(dirname(target), { recursive: true });
    await remove(target);
    await copy(source, target, { relocation });
    copied.push(path);
  }
  return copied;
}
