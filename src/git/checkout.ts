// Moving a branch that the user may have checked out. Each move is whole or does not happen.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Obstacle } from '../model/landing.js';
import { listed } from '../model/words.js';
import { realPath, statsOf, textIn } from '../store/files.js';
import { gitDirsOf, LOCK_WAIT_MS, PATIENT, setRef, type Branch } from './branches.js';
import { configured, Git, GitError, isDiskFull, pathspec, type Limit } from './git.js';
import type { Repository } from './repository.js';
import { statusOf } from './status.js';
import { switchFiles } from './switch-files.js';
import { differences, foldersOf } from './trees.js';

/** Something is in the way, and nothing was changed. */
export class Blocked extends Error {
  constructor(
    readonly code: Obstacle['code'],
    message: string,
    /** A commit hook refused it, and would pass with nothing staged. */
    readonly hookRefusesChange = false,
  ) {
    super(message);
  }
}

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function gitDirOf(folder: string): string {
  const dotGit = join(folder, '.git');
  const pointer = statsOf(dotGit)?.isFile() ? textIn(dotGit) : undefined;
  return pointer ? resolve(folder, pointer.replace(/^gitdir: /, '').trim()) : dotGit;
}

/** The folder of each of the repository's work trees. */
export function checkoutsOf({ checkout, commonDir }: Repository): string[] {
  const linked = gitDirsOf(commonDir).flatMap((gitDir) => {
    const pointer = textIn(join(gitDir, 'gitdir'))?.trim();
    return pointer ? dirname(resolve(gitDir, pointer)) : [];
  });
  return [checkout, ...(basename(commonDir) === '.git' ? [dirname(commonDir)] : []), ...linked];
}

/** A run's checkout, or the repository's main one if it has been removed, renamed or left behind by a copy. */
export function checkoutNow(checkout: string, commonDir: string): string {
  const gitDir = realPath(gitDirOf(checkout));
  const belongs = existsSync(gitDir) && gitDirsOf(commonDir).some((it) => realPath(it) === gitDir);
  return belongs ? checkout : basename(commonDir) === '.git' ? dirname(commonDir) : commonDir;
}

export function operationIn(folder: string): string | undefined {
  const gitDir = gitDirOf(folder);
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}

/** A branch that is being rebased is checked out nowhere, yet moving it would break the rebase. */
export function refuseIfBusy({ commonDir }: Repository, { name, folder }: Pick<Branch, 'name' | 'folder'>): void {
  const rebased = gitDirsOf(commonDir).some((gitDir) =>
    ['rebase-merge', 'rebase-apply'].some(
      (it) => textIn(join(gitDir, it, 'head-name'))?.trim() === `refs/heads/${name}`,
    ),
  );
  const operation = rebased ? 'rebase' : folder && operationIn(folder);
  if (operation) throw new Blocked('BUSY', `A ${operation} is in progress on ${name}. Finish or abort it first.`);
}

interface MoveOptions {
  /** Absolute paths of editors with unsaved changes. */
  unsaved?: readonly string[];
  /** The files that differ, if they are known already. */
  changed?: readonly { path: string; added: boolean }[];
  /** For the user's hooks and filters. */
  limit?: Limit;
}

/** Moves a branch, and its work tree with it if it is checked out. `to` need not be a descendant unless `forward`. */
export async function moveBranch(
  repository: Repository,
  branch: Branch,
  to: string,
  options: MoveOptions & { forward?: boolean } = {},
) {
  const { name, folder, commit } = branch;
  const ref = `refs/heads/${name}`;
  const locks = [join(repository.commonDir, `${ref}.lock`)];
  if (!folder || !existsSync(folder)) {
    refuseIfBusy(repository, { name });
    await patiently(locks, () => setRef(repository, ref, to, commit));
    return;
  }

  const changed = options.changed ?? (await differences(repository, commit, to));
  refuseUnsaved(folder, changed, options.unsaved);
  locks.push(...['index.lock', 'HEAD.lock'].map((lock) => join(gitDirOf(folder), lock)));
  const quiet = configured({
    'gc.auto': '0',
    'maintenance.auto': 'false',
    [`branch.${name}.mergeOptions`]: '',
    // A backup's link changes that time, and nothing else.
    'core.trustctime': 'false',
  });
  const git = new Git(folder, [...PATIENT, ...quiet], await repository.identity());
  await patiently(locks, async () => {
    refuseIfBusy(repository, branch);
    const [head] = await Promise.all([
      git.text(['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--']),
      refuseOverlap(git, changed),
    ]);
    if (!head.startsWith(`${commit}\n${ref}\n`)) throw new GitError(`${name} moved, or is no longer checked out.`);
    const paths = changed.map(({ path }) => path);
    const { forward, limit } = options;
    await switchFiles(repository, git, { gitDir: gitDirOf(folder), ref, from: commit, to, paths, forward, limit });
  });
}

/** Git would refuse most of these itself, but not a deleted file, nor an ignored one outside a merge. */
async function refuseOverlap(git: Git, changed: readonly { path: string; added: boolean }[]): Promise<void> {
  if (changed.length === 0) return;
  const paths = new Set(changed.map(({ path }) => path));
  const entries = await statusOf(git, ['--ignored=matching', '--ignore-submodules=dirty', ...pathspec([...paths])]);
  const folders = new Set([...paths].flatMap(foldersOf));
  const touched = entries
    .filter(({ path }) => paths.has(path) || folders.has(path) || foldersOf(path).some((folder) => paths.has(folder)))
    .map(({ path }) => path);
  const ignored = entries.filter(({ code, path }) => code === '!!' && path.endsWith('/')).map(({ path }) => path);
  const buried = changed.filter(
    ({ path, added }) => added && ignored.some((it) => path.startsWith(it)) && existsSync(join(git.cwd, path)),
  );
  if (touched.length + buried.length > 0) throw overlap([...touched, ...buried.map(({ path }) => path)]);
}

export const overlap = (paths: readonly string[]) =>
  new Blocked(
    'OVERLAP',
    `Your uncommitted work is in the way: ${listed(paths, 50)}. Commit it or move it aside first.`,
  );

export function refuseUnsaved(
  folder: string,
  changed: readonly { path: string }[],
  unsaved: readonly string[] = [],
): void {
  const open = unsaved.map((file) => relative(realPath(folder), realPath(file))).filter((path) => !isAbsolute(path));
  const touched = changed.filter(({ path }) => open.includes(join(path))).map(({ path }) => path);
  if (touched.length > 0)
    throw new Blocked('OVERLAP', `You have unsaved changes in ${listed(touched)}. Save or revert them first.`);
}

/** Waits for git's locks, which editors take for a moment at any time. It never removes one. */
async function patiently(locks: readonly string[], work: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    const held = locks.find((lock) => existsSync(lock));
    const late = Date.now() > deadline;
    if (held && late)
      throw new Blocked(
        'BUSY',
        `Another git process holds ${held}. Let it finish; if none is running, remove that file.`,
      );
    try {
      if (!held) {
        await work();
        return;
      }
    } catch (error) {
      const metLock = error instanceof GitError && !isDiskFull(error) && error.message.includes('index.lock');
      if (late || !metLock) throw error;
    }
    await sleep(50);
  }
}
