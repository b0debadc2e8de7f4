// What the hooks in runner-hooks/ have written: two files for each start of a runner.
import { join } from 'node:path';
import * as z from 'zod';
import { LIMITS } from '../../model/limits.js';
import { testSchema, type Test } from '../../model/test-results.js';
import { namesIn, readCache, statsOf, textIn } from '../../store/files.js';
import { parseJson } from '../text.js';
import { readCargo } from './cargo.js';
import { readGo } from './go.js';
import { readJest } from './jest.js';
import type { Sources } from './sources.js';

const startSchema = z.object({
  runner: z.enum(['node', 'mocha', 'pytest', 'jest', 'vitest', 'go', 'cargo']),
  folder: z.string(),
  passed: z.boolean(),
});
type Start = z.infer<typeof startSchema>;

type Reader = (report: string, sources: Sources, folder: string) => Test[] | undefined | Promise<Test[]>;

const readLines: Reader = (report) =>
  report.split('\n').flatMap((line) => testSchema.safeParse(parseJson(line)).data ?? []);

const READERS: Record<Start['runner'], Reader> = {
  node: readLines,
  mocha: readLines,
  pytest: readLines,
  jest: readJest,
  vitest: readJest,
  go: readGo,
  cargo: readCargo,
};

/** The text of a plain file that is not too large. Code that nobody has approved wrote it. */
export function reportIn(file: string): string | undefined {
  const stats = statsOf(file);
  return stats?.isFile() && stats.size <= LIMITS.testReportBytes ? textIn(file) : undefined;
}

export async function readStarts(folder: string, sources: Sources): Promise<{ passed: boolean; tests?: Test[] }[]> {
  const starts = [];
  for (const name of namesIn(folder).filter((it) => it.endsWith('.json'))) {
    const start = readCache(join(folder, name), startSchema);
    if (!start) continue;
    const file = join(folder, name.replace(/\.json$/, ''));
    const report = reportIn(file);
    const tests = report === undefined ? undefined : await READERS[start.runner](report, sources, start.folder);
    const message = reportIn(`${file}.errors`);
    if (message !== undefined) tests?.push({ name: '', status: 'broken', message });
    starts.push({ passed: start.passed, tests });
  }
  return starts;
}
