// A worktree on a loop branch, in which the user tries the change. It is theirs, so the pool never resets it.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namesIn, realPath } from '../store/files.js';
import { readBranch, type Branch } from './branches.js';
import { Git } from './git.js';
import { poolFolder } from './pool.js';
import type { Repository } from './repository.js';
import { stage, type LeftoverRule } from './staging.js';
import { statusOf } from './status.js';

const tryOutsFolder = (repository: Repository) => join(poolFolder(repository), 'try');

export const isTryOut = (repository: Repository, { folder }: Branch): boolean =>
  folder !== undefined && existsSync(folder) && realPath(folder).startsWith(tryOutsFolder(repository));

/** Undefined if the branch is gone. */
export async function openTryOut(repository: Repository, name: string): Promise<string | undefined> {
  const branch = await readBranch(repository, name);
  if (!branch || (branch.folder && existsSync(branch.folder))) return branch?.folder;
  const folder = folderFor(repository, name);
  if (!(await rejoinTryOut(repository, name)))
    await repository.git.run(['worktree', 'add', '--quiet', '--force', folder, name]);
  return folder;
}

const folderFor = (repository: Repository, name: string) =>
  join(tryOutsFolder(repository), name.replaceAll('/', '-'), basename(repository.checkout));

/** A try-out lets go of its branch when the run lands. This puts it back, with all that was done there. False if there is none. */
export async function rejoinTryOut(repository: Repository, name: string): Promise<boolean> {
  const folder = folderFor(repository, name);
  if (!existsSync(join(folder, '.git'))) return false;
  const git = new Git(folder);
  const hasBuiltOnIt = await git.test(['merge-base', '--is-ancestor', `refs/heads/${name}`, 'HEAD']);
  await git.run(
    hasBuiltOnIt ? ['switch', '--quiet', '--force-create', name] : ['switch', '--quiet', '--no-guess', name],
  );
  return true;
}

/** Commits what the user has edited there. False if there was nothing. */
export async function commitTryOut(repository: Repository, folder: string, leftoverOf: LeftoverRule): Promise<boolean> {
  const git = new Git(folder, undefined, await repository.identity());
  await stage(git, await statusOf(git), leftoverOf);
  if (await git.test(['diff-index', '--quiet', '--cached', 'HEAD'])) return false;
  await git.run(['commit', '--quiet', '--no-gpg-sign', '--message', 'Edits made while trying the change']);
  return true;
}

/** Removes those with nothing uncommitted in them, and returns how many. */
export async function removeTryOuts(repository: Repository): Promise<number> {
  let removed = 0;
  for (const name of namesIn(tryOutsFolder(repository))) {
    for (const inner of namesIn(join(tryOutsFolder(repository), name))) {
      const folder = join(tryOutsFolder(repository), name, inner);
      // Commits made there after its branch had gone are on no branch.
      const held =
        existsSync(join(folder, '.git')) &&
        (await new Git(folder).text(['for-each-ref', '--count=1', '--contains', 'HEAD'], { accept: 'any' }));
      if (held && (await repository.git.test(['worktree', 'remove', folder]))) removed++;
    }
  }
  return removed;
}
