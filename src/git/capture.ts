// Finding out what has been done in a pooled worktree since it was reset to `version`.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import { setRef } from './branches.js';
import { stage } from './staging.js';
import type { StatusEntry } from './status.js';
import { editedSubmodules, hasSubmodules } from './submodules.js';
import type { Worktree } from './worktree.js';
import { worktreeStatus } from './worktree-status.js';

const isStray = ({ code }: StatusEntry): boolean => code === '??' || code === '!!';

const isFromSetUp = ({ slot }: Worktree, path: string): boolean =>
  slot.record.setUp?.paths.some((it) => `${path}/`.startsWith(it.endsWith('/') ? it : `${it}/`)) ?? false;

/** Everything but what set-up is known to have made. */
async function changesIn(worktree: Worktree): Promise<StatusEntry[]> {
  const entries = await worktreeStatus(worktree, ['--ignored=matching']);
  return entries.filter((entry) => !isStray(entry) || !isFromSetUp(worktree, entry.path));
}

/** The tracked files that were changed. Half the work of a capture, since other files are not looked for. */
export async function editsIn(worktree: Worktree, version: CodeVersion): Promise<string[]> {
  const entries = await worktreeStatus(worktree, ['--untracked-files=no']);
  const edited = entries.filter(({ code }) => code[1] !== ' ').map(({ path }) => path);
  worktree.learn(edited.length === 0 ? version.tree : undefined, false);
  return edited;
}

/** The tree of what an agent has made, and what it left that is never committed. */
export async function capture(
  worktree: Worktree,
  evenIfIgnored: readonly string[] = [],
): Promise<{ tree: string; leftOut: string[]; ignored: string[] }> {
  const { git } = worktree;
  let entries = await changesIn(worktree);
  // A tool that scaffolds a package may make it a repository, which would hide its files.
  const nested = entries.filter(({ code, path }) => code === '??' && path.endsWith('/'));
  for (const { path } of nested) await rm(join(worktree.path, path, '.git'), { recursive: true, force: true });
  if (nested.length > 0) entries = await changesIn(worktree);

  const ignored = entries.filter(({ code }) => code === '!!').map(({ path }) => path);
  const wanted = evenIfIgnored
    .filter((path) => ignored.some((it) => path.startsWith(it)) && existsSync(join(worktree.path, path)))
    .map((path) => ({ code: '??', path }));
  const leftOut = await stage(git, [...entries, ...wanted], worktree.rules.leftoverOf);
  const tree = await git.text(['write-tree']);

  leftOut.push(...(await editedSubmodules(git)));
  // Only a checkout puts submodules back in order.
  worktree.learn(hasSubmodules(git) ? undefined : tree, leftOut.length + ignored.length === 0);
  return { tree, leftOut: [...new Set(leftOut)], ignored };
}

/** Ends what a dead or stopped call left running, and keeps what it had edited. Returns the ref, if there was anything. */
export async function salvage(worktree: Worktree): Promise<string | undefined> {
  const { slot, repository } = worktree;
  slot.endChildren();
  const { editing } = slot.record;
  if (!editing) return undefined;
  const parent = worktree.exists ? await repository.resolve(editing.parent) : undefined;
  worktree.unlock();
  const tree = parent && (await capture(worktree)).tree;
  const edited = parent && tree && tree !== parent.tree;
  if (edited)
    await setRef(repository, editing.ref, (await repository.commit(tree, [parent.commit], 'Unfinished edits')).commit);
  slot.note({ editing: undefined });
  return edited ? editing.ref : undefined;
}
