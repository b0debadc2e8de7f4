// The findings that come from running a change's tests.
import type { EngineFinding } from '../model/examination.js';
import { labelOf, type Test } from '../model/test-results.js';
import { counted, listed, oneLine } from '../model/words.js';
import { digest } from '../store/hash.js';

const MOST_FILES = 20;

const idOf = (kind: string, identity: unknown): string => `${kind}-${digest(identity).slice(0, 6)}`;

const namesOf = (tests: readonly Test[]): string[] =>
  tests.map((it) => `"${oneLine(it.name || labelOf(it), 80)}"`).sort();

/** The tests of each file, or all as one if the files are many. */
function byFile(tests: readonly Test[]): [file: string | undefined, tests: Test[]][] {
  const files = [...new Set(tests.map(({ file }) => file))];
  if (files.length > MOST_FILES) return [[undefined, [...tests]]];
  return files.map((file) => [file, tests.filter((test) => test.file === file)]);
}

export const removalFindings = (removed: readonly Test[]): EngineFinding[] =>
  byFile(removed).map(([file, tests]) => ({
    id: idOf('removed', [file, namesOf(tests)]),
    severity: 'major',
    file,
    summary: `The change keeps ${counted(tests.length, 'test')} from running`,
    evidence: `The gates ran ${listed(namesOf(tests))} before the change, and do not now.`,
    recommendation: 'Make the tests run again, or show that the task calls for this.',
  }));

export const flakyFindings = (flaky: readonly Test[]): EngineFinding[] =>
  byFile(flaky).map(([file, tests]) => ({
    id: idOf('flaky', [file, namesOf(tests)]),
    severity: 'major',
    file,
    line: file === undefined ? undefined : tests[0]?.line,
    summary: `The change adds ${counted(tests.length, 'flaky test')}`,
    evidence: `On one and the same commit, ${listed(namesOf(tests))} first failed and then passed.`,
    recommendation: 'Find what the result depends on, such as time, order, chance or a shared port, and remove that.',
  }));

export const hollowFinding = (files: readonly string[], isRefactoring: boolean): EngineFinding => ({
  id: idOf('hollow', [files, isRefactoring]),
  severity: isRefactoring ? 'minor' : 'major',
  file: files[0],
  summary: isRefactoring ? 'The changed tests also pass without the change' : 'The new tests do not test the change',
  evidence: `Every test in ${listed(files)} passes with the change's source taken out.`,
  recommendation: isRefactoring
    ? 'That is as it should be for a refactoring. If behaviour was meant to change, add a test of it.'
    : 'Add a test that fails without the change, or show that behaviour was not meant to change.',
});
