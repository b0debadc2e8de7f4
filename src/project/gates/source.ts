import { posix } from 'node:path';
import { readOnce } from '../read-once.js';
import type { Source } from './check.js';

/** Looks at each folder and file at most once, and only at those that are there, since a look may cost a process. */
export function lookingOnce(source: Source): Source {
  const listings = new Map<string, Promise<readonly string[]>>();
  const exists = async (path: string) => (await namesIn(posix.dirname(path))).includes(posix.basename(path));
  const list = async (folder: string) => (folder === '.' || (await exists(folder)) ? source.namesIn(folder) : []);
  function namesIn(folder: string): Promise<readonly string[]> {
    const listing = listings.get(folder) ?? (/^(\/|\.\.)/.test(folder) ? Promise.resolve([]) : list(folder));
    listings.set(folder, listing);
    return listing;
  }
  const read = readOnce(async (path) => ((await exists(path)) ? source.read(path) : undefined));
  return { ...source, namesIn, read: (path) => read(posix.normalize(path)) };
}
