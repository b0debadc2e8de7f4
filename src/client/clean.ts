// Frees disk space. It removes only what the product made, and unlanded work only when asked.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deleteBranches, readBranches } from '../git/branches.js';
import { removeKeptRefs } from '../git/kept-refs.js';
import { Pool, removeOrphans } from '../git/pool.js';
import { Repository } from '../git/repository.js';
import { removeTryOuts } from '../git/try-out.js';
import { KEPT_FOLDERS } from '../project/dependencies.js';
import { leftoverOf } from '../project/leftovers.js';
import { tryLock } from '../store/lock.js';
import { runFiles } from '../store/paths.js';
import type { Runs } from './runs.js';

export interface Cleaned {
  worktrees: number;
  /** Runs whose agent logs went. */
  logs: number;
  /** Runs that went altogether, with their branches. */
  removed: string[];
  /** Runs with work that has not landed. */
  kept: string[];
}

export async function clean(runs: Runs, { unlanded = false } = {}): Promise<Cleaned> {
  const { checkout, commonDir } = runs.repository;
  const repository = new Repository(checkout, commonDir);
  const cleaned: Cleaned = {
    worktrees: (await removeTryOuts(repository)) + (await removeOrphans()),
    logs: 0,
    removed: [],
    kept: [],
  };
  await new Pool(repository, { leftoverOf, kept: KEPT_FOLDERS }).sweep(async (worktree) => {
    if (existsSync(worktree.path)) cleaned.worktrees++;
    await worktree.remove();
    await rm(worktree.slot.scratch, { recursive: true, force: true });
  });

  const finished: string[] = [];
  for (const { id, status, offered } of runs.list()) {
    const files = runFiles(commonDir, id);
    const release = ['queued', 'running', 'unreadable'].includes(status) ? undefined : tryLock(files.lock);
    if (!release) continue;
    try {
      if (status === 'landed' || status === 'done') {
        // More work may come from an open pull request, and starts from the run's own commits.
        if (!offered.includes('follow') && !offered.includes('resume')) finished.push(id);
        const logs = dirname(files.log(0));
        if (existsSync(logs)) cleaned.logs++;
        for (const folder of [logs, dirname(files.mailbox(0)), join(files.folder, 'worker.log')])
          await rm(folder, { recursive: true, force: true });
      } else if (unlanded && (await removeRefs(repository, id, runs.read(id).published))) {
        for (const path of [files.journal, files.folder]) await rm(path, { recursive: true, force: true });
        cleaned.removed.push(id);
      } else cleaned.kept.push(id);
    } finally {
      release();
    }
  }
  await removeKeptRefs(repository, finished);
  return cleaned;
}

/** False, with nothing removed, if the user has one of the run's branches checked out or has added to it. */
async function removeRefs(repository: Repository, id: string, published: Record<string, string>): Promise<boolean> {
  const branches = (await readBranches(repository, dirname(`loop/${id}`))).filter(({ name }) => name in published);
  if (branches.some(({ name, commit, folder }) => folder !== undefined || commit !== published[name])) return false;
  await deleteBranches(repository, branches);
  await removeKeptRefs(repository, [id]);
  return true;
}
