import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Overlay } from '../../process/sandbox/rules.js';
import { bytesOf, remove } from './disk.js';

/** A worktree that is being given its dependencies. */
export interface Site {
  worktree: string;
  checkout: string;
  /** The tree that the worktree holds. */
  tree: string;
  /** The subfolders in which gates run, which may be projects of their own. */
  folders: readonly string[];
  /** The worktree's tracked paths. Costly. */
  files: () => Promise<string[]>;
  /** Runs a shell line in the worktree, in `projectEnvironment`, and throws with its output if it fails. */
  run: (line: string) => Promise<void>;
  /** Absent unless all that runs here runs in a sandbox. `begin` says whether that sandbox can lay one folder over another. */
  overlay?: { begin: (overlay: Overlay) => Promise<boolean>; end: () => void } | undefined;
}

export interface Provided {
  /** Paths in the worktree without which the work must be done again. */
  made: string[];
  /** Paths that were made from the tree's own files, and so must not serve for another tree. */
  built?: string[];
  /** The install failed and something else stands in, so it is worth another try later. */
  makeshift?: boolean;
}

/** One set of dependencies. */
export interface Supply {
  name: string;
  /** Whatever decides what is needed. The work is done again when this changes. */
  inputs: unknown;
  /** Changes when an agent installs, removes or edits a package, which a later gate must not profit from. */
  look: () => unknown;
  /** It builds on the supplies before it, so it is done again whenever one of them is. */
  followsOthers?: boolean;
  /** `others` are the paths that other supplies have made. */
  provide: (others: readonly string[]) => Promise<Provided>;
}

/** Runs an install, and then puts back the lockfiles that it rewrote or made. */
export async function install({ worktree, run }: Site, line: string, lockfiles: readonly string[]): Promise<void> {
  const before = lockfiles.map((name) => join(worktree, name)).map((path) => ({ path, bytes: bytesOf(path) }));
  try {
    await run(line);
  } finally {
    for (const { path, bytes } of before) {
      if (bytes === undefined) await remove(path);
      else if (!bytesOf(path)?.equals(bytes)) await writeFile(path, bytes);
    }
  }
}

export const isTracked = async ({ files }: Site, folder: string): Promise<boolean> =>
  (await files()).some((path) => path === folder || path.startsWith(`${folder}/`));

/** The topmost files and folders that hold nothing tracked, and are not among `known`. */
export async function untrackedIn({ worktree, files }: Site, known: readonly string[]): Promise<string[]> {
  const paths = new Set(['.git', ...(await files()), ...known]);
  const folders = new Set(['.']);
  for (const path of paths)
    for (let up = posix.dirname(path); !folders.has(up); up = posix.dirname(up)) folders.add(up);
  const walk = (folder: string): string[] =>
    readdirSync(join(worktree, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      if (paths.has(path)) return [];
      return folders.has(path) && entry.isDirectory() ? walk(path) : [path];
    });
  return walk('.');
}
