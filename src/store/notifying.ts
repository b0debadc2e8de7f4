// Notify commands that are still at work. They hold no run's lock, so that one may itself act on its run.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { removePath } from './busy-files.js';
import { namesIn } from './files.js';
import { isLocked, tryLock, type Release } from './lock.js';
import { storeFolder } from './paths.js';

const folderOf = (commonDir: string) => join(storeFolder(commonDir), 'locks', 'notifying');

export function beginNotifying(commonDir: string): Release {
  const lock = join(folderOf(commonDir), randomUUID());
  tryLock(lock);
  return () => removePath(lock);
}

export const isNotifying = (commonDir: string): boolean =>
  namesIn(folderOf(commonDir)).some((name) => isLocked(join(folderOf(commonDir), name)));
