// Taking a checkout's files, index and branch from one commit to another, wholly or not at all.
import { randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, statsOf } from '../store/files.js';
import { scratchFolder } from '../store/paths.js';
import { Backup, keep } from './backup.js';
import type { Git, Limit } from './git.js';
import type { Repository } from './repository.js';

interface Switch {
  gitDir: string;
  ref: string;
  from: string;
  to: string;
  /** The files that differ. The user has no uncommitted work in them. */
  paths: readonly string[];
  /** `to` descends from `from`, so this is a merge, with a merge's hooks. */
  forward?: boolean;
  limit?: Limit;
}

const FAST_FORWARD = '--quiet --ff-only --no-stat --no-autostash --no-overwrite-ignore --no-verify-signatures'.split(
  ' ',
);

export function switchFiles(repository: Repository, git: Git, change: Switch): Promise<void> {
  const { gitDir, from, to, paths } = change;
  const index = join(gitDir, 'index');
  const keptIndex = join(scratchFolder(repository.commonDir), randomUUID());
  return Backup.during(repository, git, paths, async (backup) => {
    const indexBefore = statsOf(index)?.ino;
    mkdirSync(scratchFolder(repository.commonDir), { recursive: true });
    ifPresent(() => keep(index, keptIndex));
    try {
      await move(git, change);
    } catch (error) {
      const head = await git.text(['rev-parse', 'HEAD']);
      // Only a hook that runs afterwards went wrong.
      if (head === to) return;
      if (head !== from) throw error;
      await backup.restore(to);
      // This keeps what the user has staged meanwhile, but needs room for a new index.
      if (statsOf(index)?.ino !== indexBefore && !(await git.test(['read-tree', '-i', '-m', to, from])))
        replaceIndex(index, keptIndex);
      throw error;
    } finally {
      rmSync(keptIndex, { force: true });
    }
  });
}

async function move(git: Git, { ref, from, to, forward, limit }: Switch): Promise<void> {
  if (forward) {
    await git.run(['merge', ...FAST_FORWARD, to], limit);
    return;
  }
  // Not `reset --keep`, which unstages what the user has staged.
  await git.run(['update-index', '-q', '--refresh'], { accept: [1], ...limit });
  await git.run(['read-tree', '-m', '-u', from, to], limit);
  await git.run(['update-ref', '-m', 'adversarial', ref, to, from], limit);
}

/** As git does it: through the lock, which cannot be taken while another holds it. */
function replaceIndex(index: string, kept: string): void {
  linkSync(kept, `${index}.lock`);
  renameSync(`${index}.lock`, index);
}
