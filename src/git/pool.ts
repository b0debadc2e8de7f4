import { chmodSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { safeName } from '../model/names.js';
import { isWindows } from '../process/platform.js';
import { ifPresent, namesIn, realPath } from '../store/files.js';
import { hashOf } from '../store/hash.js';
import { isLocked, tryLock, type Release } from '../store/lock.js';
import { cacheFolder, worktreesFolder } from '../store/paths.js';
import { salvage } from './capture.js';
import type { Repository } from './repository.js';
import { Slot } from './slot.js';
import { Worktree, type FileRules } from './worktree.js';

/** The two never share a worktree, so a gate never runs on dependencies that an agent has touched. */
export type Use = 'agent' | 'gate';

/** Makes a folder that only this user can enter. In a temporary folder, someone else may have made it first. */
function makePrivate(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  if (isWindows) return;
  if (uid !== userInfo().uid)
    throw new UsageError(`Worktrees cannot be made in ${folder}: it belongs to another user.`);
  if (mode & 0o077) chmodSync(folder, 0o700);
}

const poolName = ({ commonDir }: Repository): string =>
  `${safeName(basename(dirname(commonDir)))}-${hashOf(commonDir).slice(0, 8)}`;

/** Where pools are made, and the cache folder, where earlier releases left theirs. */
const placesOfPools = (): string[] => [...new Set([worktreesFolder(), join(cacheFolder(), 'worktrees')])];

/** Outside the repository, where its test runners and watchers do not look. */
export function poolFolder(repository: Repository): string {
  const folder = join(worktreesFolder(), poolName(repository));
  for (const each of [dirname(folder), folder]) makePrivate(each);
  return realPath(folder);
}

/** Removes the worktrees of repositories that no longer exist, and returns how many. */
export async function removeOrphans(): Promise<number> {
  let removed = 0;
  for (const pool of placesOfPools().flatMap((place) => namesIn(place).map((name) => join(place, name)))) {
    for (const folder of slotsIn(pool)) {
      const slot = new Slot(folder, '');
      const { gitDir, editing } = slot.record;
      if (!gitDir || editing || existsSync(dirname(dirname(gitDir))) || isLocked(join(folder, 'lock'))) continue;
      if (existsSync(join(folder, 'tree'))) removed++;
      slot.removeOverlayWork();
      await rm(folder, { recursive: true, force: true });
    }
  }
  return removed;
}

const slotsIn = (pool: string): string[] =>
  namesIn(pool)
    .filter((name) => /^(agent|gate)-\d+$/.test(name))
    .map((name) => join(pool, name));

/** One run's share of a repository's worktrees. It keeps those that it has used until it closes. */
export class Pool {
  readonly folder: string;
  readonly #held: { use: Use; index: number; worktree: Worktree; release: Release; busy: boolean; user?: string }[] =
    [];

  constructor(
    readonly repository: Repository,
    readonly rules: FileRules,
  ) {
    this.folder = poolFolder(repository);
  }

  /** Lends a worktree; if possible the one that `user` had last, whose files and conversations fit it. */
  async with<Result>(use: Use, user: string, work: (worktree: Worktree) => Promise<Result>): Promise<Result> {
    const idle = this.#held.filter((held) => held.use === use && !held.busy);
    const held =
      idle.find((it) => it.user === user) ?? idle.find((it) => it.user === undefined) ?? idle[0] ?? this.#take(use);
    Object.assign(held, { busy: true, user });
    try {
      await salvage(held.worktree);
      return await work(held.worktree);
    } finally {
      held.busy = false;
      if (held.worktree.slot.record.overlay) held.worktree.slot.removeOverlayWork();
    }
  }

  /** The user is done, so its worktrees are the first that others get. */
  leave(user: string): void {
    for (const held of this.#held) if (held.user === user) held.user = undefined;
  }

  #take(use: Use) {
    for (let index = 0; ; index++) {
      const folder = join(this.folder, `${use}-${index}`);
      const release = tryLock(join(folder, 'lock'));
      if (!release) continue;
      const held = { use, index, release, worktree: this.#worktreeIn(folder), busy: false, user: '' };
      this.#held.push(held);
      return held;
    }
  }

  #worktreeIn(folder: string): Worktree {
    return new Worktree(this.repository, new Slot(folder, dirname(this.repository.commonDir)), this.rules);
  }

  /** Visits each worktree that no live run holds, once what a dead one left there is ended and kept. */
  async sweep(visit: (worktree: Worktree, salvaged: string | undefined) => void | Promise<void>): Promise<void> {
    const pools = placesOfPools().map((place) => realPath(join(place, poolName(this.repository))));
    for (const folder of pools.flatMap(slotsIn)) {
      const release = tryLock(join(folder, 'lock'));
      if (!release) continue;
      try {
        const worktree = this.#worktreeIn(folder);
        await visit(worktree, await salvage(worktree));
      } finally {
        release();
      }
    }
  }

  async close(): Promise<void> {
    for (const { index, worktree, release } of this.#held.splice(0)) {
      try {
        if (index >= LIMITS.idleWorktrees && !worktree.slot.record.editing) await worktree.remove();
        // Otherwise `git worktree remove` would refuse it.
        else if (worktree.exists) ifPresent(() => worktree.rejoin());
      } finally {
        release();
      }
    }
  }
}
