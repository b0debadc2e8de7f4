// Which runs the user has seen in a summary. Losing this only shows some again.
import { join } from 'node:path';
import * as z from 'zod';
import type { RunSummary } from '../model/summary.js';
import { readCache, replaceFile } from './files.js';
import { storeFolder } from './paths.js';

type Run = Pick<RunSummary, 'id' | 'startedAt'>;

/** For each run, when the work began that was summed up. A run that has worked since is news again. */
const summedUpSchema = z.record(z.string(), z.number());

const fileOf = (commonDir: string) => join(storeFolder(commonDir), 'summed-up.json');

const read = (commonDir: string) => readCache(fileOf(commonDir), summedUpSchema) ?? {};

export function notSummedUp<Listed extends Run>(commonDir: string, runs: readonly Listed[]): Listed[] {
  const summedUp = read(commonDir);
  return runs.filter(({ id, startedAt }) => summedUp[id] !== startedAt);
}

export function markSummedUp(commonDir: string, runs: readonly Run[]): void {
  if (runs.length === 0) return;
  const added = Object.fromEntries(runs.map(({ id, startedAt }) => [id, startedAt]));
  replaceFile(fileOf(commonDir), JSON.stringify({ ...read(commonDir), ...added }));
}
