// A worktree on a loop branch, in which the user tries the change. It is theirs, so the pool never resets it.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import { namesIn } from '../store/files.js';
import { readBranch, type Branch } from './branches.js';
import { Git } from './git.js';
import { Pool, poolFolder } from './pool.js';
import type { Repository } from './repository.js';
import { Slot } from './slot.js';
import { stage, type LeftoverRule } from './staging.js';
import { statusOf } from './status.js';
import { Worktree } from './worktree.js';

const nameInPool = (branch: string) => `try-${branch.replaceAll('/', '-')}`;

const slotOf = (repository: Repository, name: string) =>
  new Slot(join(poolFolder(repository), name), dirname(repository.commonDir));

/** Once this file is there, the worktree may hold the user's work. */
const handOverNote = ({ folder }: Slot) => join(folder, 'handed-over');

/** By its path's end alone, since the folder of worktrees may have moved since it was made. */
export const isTryOut = ({ name, folder }: Branch): boolean =>
  folder !== undefined && existsSync(folder) && folder.replace(/[\\/]/g, '-').includes(`-${nameInPool(name)}-`);

/** A new one is prepared as a gate's worktree is, and then handed over. False if the branch is gone. */
export async function openTryOut(
  { repository, rules }: Pool,
  name: string,
  prepare: (worktree: Worktree, version: CodeVersion) => Promise<void>,
): Promise<boolean> {
  const branch = await readBranch(repository, name);
  if (!branch) return false;
  if ((branch.folder && existsSync(branch.folder)) || (await rejoinTryOut(repository, name))) return true;

  const worktree = new Worktree(repository, slotOf(repository, nameInPool(name)), rules);
  rmSync(handOverNote(worktree.slot), { force: true });
  await worktree.remove();
  await prepare(worktree, branch);
  worktree.rejoin();
  writeFileSync(handOverNote(worktree.slot), '');
  return rejoinTryOut(repository, name);
}

/** A try-out lets go of its branch when the run lands. This puts it back, with all that was done there. False if there is none. */
export async function rejoinTryOut(repository: Repository, name: string): Promise<boolean> {
  const slot = slotOf(repository, nameInPool(name));
  if (!existsSync(handOverNote(slot)) || !existsSync(slot.worktree)) return false;
  const git = new Git(slot.worktree);
  const hasBuiltOnIt = await git.test(['merge-base', '--is-ancestor', `refs/heads/${name}`, 'HEAD']);
  // Git still lists a try-out whose folder the user has deleted.
  await git.run([
    'switch',
    '--quiet',
    '--ignore-other-worktrees',
    hasBuiltOnIt ? '--force-create' : '--no-guess',
    name,
  ]);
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
  for (const name of namesIn(poolFolder(repository)).filter((it) => it.startsWith(nameInPool('')))) {
    const { folder, worktree } = slotOf(repository, name);
    // Commits made there after its branch had gone are on no branch.
    const isOnSomeRef =
      existsSync(join(worktree, '.git')) &&
      (await new Git(worktree).text(['for-each-ref', '--count=1', '--contains', 'HEAD'], { accept: 'any' }));
    if (!isOnSomeRef || !(await repository.git.test(['worktree', 'remove', worktree]))) continue;
    rmSync(folder, { recursive: true, force: true });
    removed++;
  }
  return removed;
}
