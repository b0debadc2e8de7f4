import * as z from 'zod';
import { LIMITS } from './limits.js';
import { counted } from './words.js';

export const testSchema = z.object({
  /** With the names of the groups around it. Empty where a whole file stands for a test. */
  name: z.string(),
  /** From the repository's root, with forward slashes. */
  file: z.string().optional(),
  line: z.int().positive().optional(),
  /** `broken`: a file that did not load or compile, or an error outside any test. What it would have run is unknown. */
  status: z.enum(['passed', 'failed', 'skipped', 'broken']),
  message: z.string().optional(),
});
export type Test = z.infer<typeof testSchema>;

/** What the journal keeps of a gate's tests. */
export const testSummarySchema = z.object({
  passed: z.int(),
  failed: z.int(),
  skipped: z.int(),
  /** The first of the failed ones. */
  failures: z.array(testSchema),
});
export type TestSummary = z.infer<typeof testSummarySchema>;

export const isFailure = ({ status }: Test): boolean => status === 'failed' || status === 'broken';

/** Names a test to people, and tells it from others on any commit. */
export const labelOf = ({ file, name }: Pick<Test, 'file' | 'name'>): string =>
  [file, name].filter(Boolean).join(' > ') || 'an error outside any test';

export function summarize(tests: readonly Test[]): TestSummary {
  const failures = tests.filter(isFailure);
  return {
    passed: tests.filter(({ status }) => status === 'passed').length,
    failed: failures.length,
    skipped: tests.filter(({ status }) => status === 'skipped').length,
    failures: failures.slice(0, LIMITS.namedFailures).map((test, index) => ({
      ...test,
      message: index < LIMITS.explainedFailures ? test.message?.slice(0, LIMITS.testMessageChars) : undefined,
    })),
  };
}

/** "12 tests passed, 1 failed, 2 skipped". */
export const describeCounts = ({ passed, failed, skipped }: TestSummary): string =>
  [`${counted(passed, 'test')} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`]
    .filter(Boolean)
    .join(', ');

/** The items that are left when each of the keys has taken away one item that has it. */
export function withoutKeys<Item>(
  all: readonly Item[],
  keys: readonly string[],
  keyOf: (item: Item) => string,
): Item[] {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return all.filter((item) => {
    const count = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** The items that have no partner among the others. */
export const unmatched = <Item>(all: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] =>
  withoutKeys(all, others.map(keyOf), keyOf);
