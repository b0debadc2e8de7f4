// A lock is a folder in which each contender signs its name, then looks for others. A name counts for as long as its
// process lives, however long a laptop sleeps, and a dead one can be struck out by anybody without a race.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isAlive } from '../process/identity.js';
import { removePath } from './busy-files.js';
import { namesIn } from './files.js';

export type Release = () => void;

let self: string | undefined;
let signatures = 0;

const isLive = (name: string): boolean => isAlive(name.split('.')[0] ?? '');

export const isLocked = (folder: string): boolean => namesIn(folder).some(isLive);

/** Two contenders at the same instant may both fail; neither then holds it. */
export function tryLock(folder: string): Release | undefined {
  if (isLocked(folder)) return undefined;
  const mine = `${(self ??= identify(process.pid))}.${signatures++}`;
  const strike = (name: string) => removePath(join(folder, name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, mine), '');
  const others = namesIn(folder).filter((name) => name !== mine);
  if (others.some(isLive)) {
    strike(mine);
    return undefined;
  }
  others.forEach(strike);
  return () => strike(mine);
}

/** Uneven, so that contenders fall out of step; short at first, since most locks are held for a moment. */
const pause = (tries: number, signal?: AbortSignal) =>
  sleep(1 + Math.random() * Math.min(2 * tries, 60), undefined, { signal });

/** Undefined if another process really holds it. */
export async function lockUnlessHeld(folder: string): Promise<Release | undefined> {
  for (;;) {
    const release = tryLock(folder);
    if (release) return release;
    await pause(10);
    if (isLocked(folder)) return undefined;
  }
}

/** Waits for one of the locks, and holds it during the work. */
export async function withLock<Result>(
  folders: string | readonly string[],
  work: () => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    for (const folder of [folders].flat()) {
      const release = tryLock(folder);
      if (!release) continue;
      try {
        return await work();
      } finally {
        release();
      }
    }
    await pause(tries, signal);
  }
}
