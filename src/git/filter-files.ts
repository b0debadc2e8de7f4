// A filter such as git-crypt keeps its key in the checkout's git folder, and looks for it in that of the worktree.
import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, statsOf } from '../store/files.js';
import { gitDirOf } from './checkout.js';
import type { Repository } from './repository.js';

/** What git itself, Git LFS and this product keep there. */
const WELL_KNOWN =
  /^([A-Z_]+|(index|sharedindex|config|gc|packed-refs|rebase|fsmonitor)\b.*|.*\.lock|objects|refs|reftable|logs|hooks|info|worktrees|modules|branches|remotes|rr-cache|sequencer|shallow|description|commondir|gitdir|locked|lfs|adversarial)$/;

/** Lets filters that run with this git folder find what they keep in the checkout's. */
export async function shareFilterFiles(repository: Repository, gitDir: string): Promise<void> {
  const keys = [...(await repository.config()).keys()];
  if (!keys.some((key) => key.startsWith('filter.') && !key.startsWith('filter.lfs.'))) return;
  for (const folder of new Set([gitDirOf(repository.checkout), repository.commonDir])) {
    for (const name of namesIn(folder).filter((it) => !WELL_KNOWN.test(it) && !statsOf(join(gitDir, it)))) {
      const stats = statsOf(join(folder, name));
      if (stats?.isFile()) copyFileSync(join(folder, name), join(gitDir, name));
      else if (stats) symlinkSync(join(folder, name), join(gitDir, name), 'junction');
    }
  }
}
