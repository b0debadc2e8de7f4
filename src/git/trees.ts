// Making trees from other trees, with no work tree involved.
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../model/errors.js';
import { scratchFolder } from '../store/paths.js';
import { configured, GitError, nulTerminated, type Git } from './git.js';
import type { Repository } from './repository.js';

export interface Entry {
  path: string;
  /** `000000` for a file that is gone. */
  mode: string;
  object: string;
}

/** The folders that a path lies in, outermost first. */
export const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Lends a git whose index is a new file, so that the user's is never written. */
export async function withIndex<Result>(
  repository: Repository,
  work: (git: Git, index: string) => Promise<Result>,
  git = repository.git,
) {
  const folder = scratchFolder(repository.commonDir);
  const index = join(folder, randomUUID());
  mkdirSync(folder, { recursive: true });
  try {
    return await work(git.with({ GIT_INDEX_FILE: index }), index);
  } finally {
    rmSync(index, { force: true });
  }
}

/** The entries of `to` that differ from those of `from`. */
export async function differences(
  repository: Repository,
  from: string,
  to: string,
): Promise<(Entry & { added: boolean })[]> {
  if (from === to) return [];
  const fields = await repository.git.list([
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    '--no-abbrev',
    '--ignore-submodules=none',
    from,
    to,
  ]);
  return fields.flatMap((field, index) => {
    if (index % 2 === 1) return [];
    const [, mode = '', , object = '', status] = field.split(' ');
    return { path: fields[index + 1] ?? '', mode, object, added: status === 'A' };
  });
}

/** In the index that `git` uses. */
async function setEntries(git: Git, entries: readonly Entry[]): Promise<void> {
  const input = nulTerminated(entries.map(({ mode, object, path }) => `${mode} ${object}\t${path}`));
  if (input) await git.run(['update-index', '-z', '--index-info'], { input });
}

export async function withEntries(repository: Repository, tree: string, entries: readonly Entry[]): Promise<string> {
  if (entries.length === 0) return tree;
  return withIndex(repository, async (git) => {
    await git.run(['read-tree', '--no-sparse-checkout', tree]);
    await setEntries(git, entries);
    return git.text(['write-tree']);
  });
}

/** `onto`, with the chosen paths as they are in `from`. */
export async function graft(repository: Repository, onto: string, from: string, chosen: (path: string) => boolean) {
  const entries = await differences(repository, onto, from);
  return withEntries(
    repository,
    onto,
    entries.filter(({ path }) => chosen(path)),
  );
}

export async function withFiles(
  repository: Repository,
  tree: string,
  files: readonly { path: string; content: string | Uint8Array }[],
) {
  const entries = files.map(async ({ path, content }) => {
    const object = await repository.git.text(['hash-object', '-w', '--stdin'], { input: content });
    return { path, mode: '100644', object };
  });
  return withEntries(repository, tree, await Promise.all(entries));
}

export const withoutFiles = (repository: Repository, tree: string, paths: readonly string[]): Promise<string> =>
  withEntries(
    repository,
    tree,
    paths.map((path) => ({ path, mode: '0', object: '0'.repeat(tree.length) })),
  );

export const emptyTree = (repository: Repository): Promise<string> => repository.git.text(['mktree'], { input: '' });

export interface Merged {
  /** With conflict markers, where there are conflicts. */
  tree: string;
  conflicts: string[];
}

export async function mergeCommits(
  repository: Repository,
  ours: string,
  theirs: string,
  { keepBoth = false } = {},
): Promise<Merged> {
  const args = [
    ...(keepBoth ? configured({ 'merge.default': 'union' }) : []),
    'merge-tree',
    '--write-tree',
    '-z',
    '--name-only',
    '--no-messages',
    ours,
    theirs,
  ];
  const { code, stdout, stderr } = await repository.git.run(args, { accept: [1, 129] });
  if (code === 129)
    throw new UsageError('This git is too old to merge without a work tree. Install git 2.38 or later.');
  const [tree, ...conflicts] = stdout.toString().split('\0').filter(Boolean);
  if (!tree) throw new GitError(`git merge-tree failed: ${stderr}`);
  // Some conflicts name no file; only the exit code tells.
  return { tree, conflicts: code === 1 && conflicts.length === 0 ? ['.'] : [...new Set(conflicts)] };
}

/** Carries the change from `base` to `theirs` over to `ours`. History plays no part, so a rewritten branch is safe. */
export async function mergeTrees(
  repository: Repository,
  base: string,
  ours: string,
  theirs: string,
  options?: { keepBoth: boolean },
): Promise<Merged> {
  if (base === ours || ours === theirs) return { tree: theirs, conflicts: [] };
  if (base === theirs) return { tree: ours, conflicts: [] };
  const root = await repository.commit(base, [], 'base');
  const side = async (tree: string) => (await repository.commit(tree, [root.commit], 'side')).commit;
  return mergeCommits(repository, ...(await Promise.all([side(ours), side(theirs)])), options);
}
