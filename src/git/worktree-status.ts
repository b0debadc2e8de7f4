// What has changed in a pooled worktree, where `git status` alone would see too much or too little.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { statsOf } from '../store/files.js';
import { isOn } from './configuration.js';
import { configured, nulTerminated } from './git.js';
import { statusOf, type StatusEntry } from './status.js';
import { foldersOf } from './trees.js';
import type { Worktree } from './worktree.js';

export async function worktreeStatus(worktree: Worktree, more: readonly string[]): Promise<StatusEntry[]> {
  const ignoresCase = isOn((await worktree.repository.config()).get('core.ignorecase'));
  const settings = ignoresCase ? configured({ 'core.ignorecase': 'false' }) : [];
  const entries = await statusOf(worktree.git, ['--ignore-submodules=none', ...more], settings);
  return withoutUnedited(worktree, ignoresCase ? await withCaseRenames(worktree, entries) : entries);
}

/**
 * A file that was committed against its attributes, with CRLF say, differs from its commit as soon as it is checked out.
 * Only one that is older than the last reset can be such a file.
 */
async function withoutUnedited(worktree: Worktree, entries: StatusEntry[]): Promise<StatusEntry[]> {
  const suspects = entries.filter(({ code, path }) => {
    const stats = code === ' M' ? statsOf(join(worktree.path, path)) : undefined;
    return stats?.isFile() && stats.ctimeMs <= worktree.resetAt + 1;
  });
  if (suspects.length === 0) return entries;
  mkdirSync(worktree.slot.scratch, { recursive: true });
  const fresh = mkdtempSync(join(worktree.slot.scratch, 'fresh-'));
  try {
    const input = nulTerminated(suspects.map(({ path }) => path));
    await worktree.git.run(['checkout-index', `--prefix=${fresh}/`, '-z', '--stdin'], { input });
    const unedited = new Set(suspects.filter(({ path }) => areAlike(join(fresh, path), join(worktree.path, path))));
    return entries.filter((entry) => !unedited.has(entry));
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
}

const areAlike = (a: string, b: string): boolean =>
  statsOf(a)?.mode === statsOf(b)?.mode && readFileSync(a).equals(readFileSync(b));

/** Where the file system ignores case, a renamed file still answers to its old name, so git misses that this has gone. */
async function withCaseRenames({ git }: Worktree, entries: StatusEntry[]): Promise<StatusEntry[]> {
  if (!entries.some(({ code }) => code === '??')) return entries;
  const inodeOf = (path: string) => statsOf(join(git.cwd, path))?.ino;
  return caseRenames(entries, await git.list(['ls-files', '-z']), (a, b) => inodeOf(a) === inodeOf(b));
}

export function caseRenames(
  entries: readonly StatusEntry[],
  tracked: readonly string[],
  areOneFile: (a: string, b: string) => boolean,
): StatusEntry[] {
  const byFoldedName = new Map(tracked.map((path) => [path.toLowerCase(), path]));
  const spellings = new Set(tracked.flatMap((path) => [...foldersOf(path), path]));
  const gone = new Set<string>();
  const kept = entries.filter(({ code, path }) => {
    const old = code === '??' ? byFoldedName.get(path.toLowerCase()) : undefined;
    if (old === undefined || !areOneFile(old, path)) return true;
    // A commit may spell one folder in two ways, of which such a file system shows one. That is no rename.
    const respelled = [...foldersOf(path), path].filter((part) => !old.startsWith(part));
    if (spellings.has(respelled[0] ?? '')) return false;
    gone.add(old);
    return true;
  });
  return [...kept.filter(({ path }) => !gone.has(path)), ...[...gone].map((path) => ({ code: ' D', path }))];
}
