// Every test of a gate's run, which is too much for a journal. Later runs find here that a tree has passed.
import { join } from 'node:path';
import * as z from 'zod';
import { testSchema } from '../model/test-results.js';
import { removePath } from './busy-files.js';
import { namesIn, readCache, replaceFile, statsOf } from './files.js';
import { storeFolder } from './paths.js';

const MOST_KEPT = 200;

const resultSchema = z.object({ at: z.number(), passed: z.boolean(), tests: z.array(testSchema).optional() });
export type StoredResult = z.infer<typeof resultSchema>;

const folderIn = (commonDir: string): string => join(storeFolder(commonDir), 'gate-results');

export const storedResult = (commonDir: string, key: string): StoredResult | undefined =>
  readCache(join(folderIn(commonDir), `${key}.json`), resultSchema);

export function storeResult(commonDir: string, key: string, result: StoredResult): void {
  const folder = folderIn(commonDir);
  replaceFile(join(folder, `${key}.json`), JSON.stringify(result));
  const names = namesIn(folder);
  if (names.length <= MOST_KEPT) return;
  const files = names.map((name) => ({ path: join(folder, name), at: statsOf(join(folder, name))?.mtimeMs ?? 0 }));
  for (const { path } of files.sort((a, b) => b.at - a.at).slice(MOST_KEPT / 2)) removePath(path);
}
