// Which of the files in a work tree belong in a commit, and putting them in an index.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { namesIn, statsOf } from '../store/files.js';
import { nulTerminated, type Git } from './git.js';
import { movedFiles } from './moved-files.js';
import type { StatusEntry } from './status.js';

/** Names the folder or file to leave out, if a new file is not source. */
export type LeftoverRule = (
  path: string,
  context: { isTracked: (folder: string) => boolean; exists: (path: string) => boolean },
) => string | undefined;

// Git's status codes. The second letter compares the work tree with the index.
const UNTRACKED = /\?$/;
const IGNORED = /!$/;
const DELETED = /D$/;
const EDITED = /[^ D?!]$/;

/** Stages the changes in the index that `git` uses, and returns the leftovers and ignored files that were left out. */
export async function stage(git: Git, entries: readonly StatusEntry[], leftoverOf: LeftoverRule): Promise<string[]> {
  const pathsWith = (codes: RegExp) => entries.filter(({ code }) => codes.test(code)).map(({ path }) => path);
  const { source, leftOut: leftovers } = await sortOut(git, pathsWith(UNTRACKED), leftoverOf);
  const leftOut = [...leftovers, ...pathsWith(IGNORED)];
  const deleted = pathsWith(DELETED);
  const moved = deleted.length > 0 ? await movedFiles(git, { deleted, added: source, leftOut }) : [];
  const written = [...pathsWith(EDITED), ...source, ...moved];
  const update = ['-c', 'core.safecrlf=false', '-c', 'core.splitIndex=false', 'update-index', '-z'];
  // Apart, since a deleted file's folder may have become a link, which git will not look through.
  if (deleted.length > 0) await git.run([...update, '--force-remove', '--stdin'], { input: nulTerminated(deleted) });
  if (written.length > 0)
    await git.run([...update, '--add', '--remove', '--replace', '--stdin'], { input: nulTerminated(written) });
  const staged = new Set(written);
  return leftOut.filter((path) => !isWhollyIn(staged, git.cwd, path));
}

function isWhollyIn(files: ReadonlySet<string>, root: string, path: string): boolean {
  if (files.has(path) || !statsOf(join(root, path))?.isDirectory()) return files.has(path);
  const names = namesIn(join(root, path));
  return names.length > 0 && names.every((name) => isWhollyIn(files, root, posix.join(path, name)));
}

export async function sortOut(git: Git, paths: readonly string[], leftoverOf: LeftoverRule) {
  const seen = new Map<string, boolean>();
  const exists = (path: string) => seen.get(path) ?? seen.set(path, existsSync(join(git.cwd, path))).get(path) === true;
  // Git lists a repository within the work tree as a folder; its files cannot be committed here. Nor can a file
  // whose name is not UTF-8.
  const judge = (isTracked: (folder: string) => boolean) =>
    paths.map(
      (path) =>
        leftoverOf(path, { isTracked, exists }) ??
        (path.endsWith('/') || (path.includes('\uFFFD') && !exists(path)) ? path : undefined),
    );
  let leftovers = judge(() => false);
  if (leftovers.some(Boolean)) {
    const folders = new Set(await git.list(['ls-tree', '-r', '-d', '-z', '--name-only', 'HEAD'], { accept: [128] }));
    leftovers = judge((folder) => folders.has(folder.replace(/\/$/, '')));
  }
  return {
    source: paths.filter((_path, index) => leftovers[index] === undefined),
    leftOut: [...new Set(leftovers.filter((path) => path !== undefined))],
  };
}
