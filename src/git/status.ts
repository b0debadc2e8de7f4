import type { Git } from './git.js';

export interface StatusEntry {
  path: string;
  /** Git's two letters: index against HEAD, then work tree against index; `??` untracked, `!!` ignored. */
  code: string;
}

export async function statusOf(
  git: Git,
  more: readonly string[] = [],
  settings: readonly string[] = [],
): Promise<StatusEntry[]> {
  const entries = await git.list([
    ...settings,
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    ...more,
  ]);
  return entries.map((entry) => ({ code: entry.slice(0, 2), path: entry.slice(3) }));
}
