// Landing as uncommitted edits: the user's files change, and their index and branch do not.
import { chmodSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { whenFree } from '../store/busy-files.js';
import { statsOf } from '../store/files.js';
import { Backup } from './backup.js';
import { overlap, refuseUnsaved } from './checkout.js';
import { configured, Git, NO_HOOKS, nulTerminated, pathspec, type Limit } from './git.js';
import type { Repository } from './repository.js';
import { differences, foldersOf, withIndex } from './trees.js';

/** Turns the files of the user's checkout from one tree into another. */
export async function editFiles(
  repository: Repository,
  from: string,
  to: string,
  unsaved?: readonly string[],
  limit?: Limit,
): Promise<void> {
  const { checkout } = repository;
  const changed = await differences(repository, from, to);
  refuseUnsaved(checkout, changed, unsaved);
  const deleted = new Set(changed.filter(({ mode }) => mode === '000000').map(({ path }) => path));
  const inTheWay = changed.filter(({ path, added }) => added && isOccupied(checkout, path, deleted));
  if (inTheWay.length > 0) throw overlap(inTheWay.map(({ path }) => path));

  const present = changed.filter(({ added }) => !added).map(({ path }) => path);
  const edit = (git: Git) =>
    Backup.during(
      repository,
      git,
      changed.map(({ path }) => path),
      async (backup) => {
        await git.run(['read-tree', '--no-sparse-checkout', from]);
        await git.run(['update-index', '-z', '--remove', '--stdin'], { input: nulTerminated(present), ...limit });
        const forms = await formsOf(git, present);
        try {
          // Git refuses if one of the files has changed since `from` was taken.
          await git.run(['read-tree', '-m', '-u', '--no-sparse-checkout', from, to], limit);
          for (const form of forms) restoreForm(form, join(backup.folder, 'draft'));
        } catch (error) {
          await backup.restore(to);
          throw error;
        }
      },
    );
  const settings = configured({ 'core.safecrlf': 'false', 'submodule.recurse': 'false' });
  await withIndex(repository, edit, new Git(checkout, [...NO_HOOKS, ...settings]));
}

/** Something that is not about to go is at the path, or is a file where one of its folders should be. */
function isOccupied(checkout: string, path: string, deleted: ReadonlySet<string>): boolean {
  for (const part of [...foldersOf(path), path]) {
    const stats = statsOf(join(checkout, part));
    if (!stats) return false;
    if (!stats.isDirectory()) return !isDeleted(checkout, part, deleted);
  }
  return readdirSync(join(checkout, path)).some((name) => isOccupied(checkout, `${path}/${name}`, deleted));
}

/** Where the file system ignores case, a file that is renamed only in that answers to its new name already. */
function isDeleted(checkout: string, path: string, deleted: ReadonlySet<string>): boolean {
  const inodeOf = (it: string) => statsOf(join(checkout, it))?.ino;
  const isOtherSpelling = (it: string) => it.toLowerCase() === path.toLowerCase() && inodeOf(it) === inodeOf(path);
  return deleted.has(path) || [...deleted].some(isOtherSpelling);
}

/** Git writes a file anew, with default permissions and line ends. These are the ones that the user had. */
interface Form {
  file: string;
  mode: number;
  crlf: boolean;
}

async function formsOf(git: Git, paths: readonly string[]): Promise<Form[]> {
  const wanted = new Set(paths);
  const entries = paths.length > 0 ? await git.list(['ls-files', '-z', '--eol', ...pathspec(paths)]) : [];
  return entries.flatMap((entry) => {
    const [, stored, onDisk, path = ''] = /^i\/(\S*)\s+w\/(\S*)\s+attr\/[^\t]*\t(.*)$/s.exec(entry) ?? [];
    const file = join(git.cwd, path);
    const stats = wanted.has(path) ? statsOf(file) : undefined;
    // Only where git converts: elsewhere, line ends are content, and a fix may be about them.
    const crlf = stored === 'lf' && onDisk === 'crlf';
    return stats?.isFile() ? { file, mode: stats.mode, crlf } : [];
  });
}

function restoreForm({ file, mode, crlf }: Form, draft: string): void {
  const now = statsOf(file);
  if (!now?.isFile()) return;
  if (crlf) {
    writeFileSync(draft, readFileSync(file, 'latin1').replace(/\r?\n/g, '\r\n'), 'latin1');
    whenFree(() => renameSync(draft, file));
  }
  const executable = now.mode & 0o100 ? mode & 0o111 || (mode & 0o444) >> 2 : 0;
  chmodSync(file, (mode & 0o666) | executable);
}
