// A change seen as its tests and the source that they are to test.
import { posix } from 'node:path';
import type { FileChange, ReadFile } from '../model/change.js';
import type { Hunk } from '../model/examination.js';
import { isPickedUp } from './proof.js';
import { languageOf, visibilityOf } from './tampering/languages.js';
import { pair } from './tampering/pairing.js';
import { linesOf } from './tampering/patch.js';
import { readTestFile } from './tampering/test-file.js';

/** Tests, and their helpers, data and snapshots. */
const TEST_AREA = /(^|\/)(tests?|__tests__|__snapshots__|__mocks__|specs?|e2e|_*fixtures?_*|test-?data|benches)\//i;
const CODE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kt|scala|cs|php|rb|sh|c|cc|cpp|h|hpp|swift|exs?|dart|sql)$/;
const PROSE = /\.(md|rst|txt|adoc|png|jpe?g|gif|svg)$/i;
const RUST_TESTS = /^\s*#!?\[cfg\(test\)\]\s*(?:\n\s*(?:pub )?mod \w+ \{|$(?<=#!.*))/m;

export interface TestChange {
  /** The files whose tests are new or changed. */
  testFiles: string[];
  addsTests: boolean;
  /** What stays when the source is taken out: tests, what they need, and the settings of tools. */
  withoutSource: { path: string; hunks?: number[] }[];
  /** The hunks of source that do more than comment. */
  hunks: Hunk[];
}

const hunksOf = ({ patch }: FileChange): string[] => patch.split(/(?<=\n)(?=@@ )/).slice(1);

export const hunkCountOf = (change: FileChange): number => hunksOf(change).length;

const isSetting = (path: string): boolean => isPickedUp(path) && posix.basename(path) !== '__init__.py';

const isRust = (path: string): boolean => path.endsWith('.rs');

const isOnTestSide = (path: string): boolean =>
  TEST_AREA.test(path) || (isRust(path) ? posix.basename(path) === 'tests.rs' : visibilityOf(path) > 0);

/** New files and prose cannot keep a test that existed from running, unless a runner picks them up by itself. */
export const mayAffectOldTests = ({ path, status }: FileChange): boolean =>
  isSetting(path) || (status !== 'added' && !PROSE.test(path));

/** Undefined unless the change touches both tests and source. */
export async function splitChange(changes: readonly FileChange[], base: ReadFile, head: ReadFile) {
  const split: TestChange = { testFiles: [], addsTests: false, withoutSource: [], hunks: [] };
  const codeChanges = changes.filter(({ path, kind }) => kind === 'text' && CODE.test(path) && !isSetting(path));
  if (!codeChanges.some(({ path }) => isOnTestSide(path) || isRust(path))) return undefined;

  for (const change of changes) {
    const { path } = change;
    const isCode = codeChanges.includes(change);
    if (isOnTestSide(path) || isSetting(path)) split.withoutSource.push({ path });
    else if (isCode) await splitSourceFile(change, head, split);
    if (isCode && (isOnTestSide(path) || isRust(path))) await noteTests(change, base, head, split);
  }
  return split.testFiles.length > 0 && split.hunks.length > 0 ? split : undefined;
}

/** Rust keeps tests at the end of the file that they test. */
async function splitSourceFile(change: FileChange, head: ReadFile, split: TestChange): Promise<void> {
  const { path } = change;
  const text = isRust(path) ? ((await head(path)) ?? '') : '';
  const testsAt = text.search(RUST_TESTS);
  const firstTestLine = testsAt < 0 ? Infinity : text.slice(0, testsAt).split('\n').length;
  const testHunks: number[] = [];
  for (const [index, hunk] of hunksOf(change).entries()) {
    const { added, removed } = linesOf(hunk);
    const lines = [...added, ...removed];
    const line = lines.reduce((first, it) => Math.min(first, it.line), Infinity);
    if (line >= firstTestLine) testHunks.push(index);
    else if (!lines.every(({ text: it }) => isCommentIn(path, it))) split.hunks.push({ file: path, index, line });
  }
  if (testHunks.length > 0) split.withoutSource.push({ path, hunks: testHunks });
}

const isCommentIn = (path: string, line: string): boolean =>
  (/\.(py|rb|sh|exs?)$/.test(path) ? /^\s*(#|$)/ : /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/|$)|$)/).test(line);

async function noteTests(change: FileChange, base: ReadFile, head: ReadFile, split: TestChange): Promise<void> {
  const { path, oldPath = path, status } = change;
  if (status === 'deleted' || change.patch.includes('similarity index 100%')) return;
  const testsIn = async (read: ReadFile, name: string) => readTestFile(name, (await read(name)) ?? '', path).tests;
  const [before, after] = await Promise.all([testsIn(base, oldPath), testsIn(head, path)]);
  const pairs = pair(before, after);
  const adds = languageOf(path) ? after.length > pairs.size : status === 'added';
  const alters = [...pairs].some(([old, now]) => old.tokens.join() !== now.tokens.join());
  // Outside Rust, an edit beside the tests, such as a new row of a table, changes them too.
  if (adds || alters || (!isRust(path) && (after.length > 0 || !languageOf(path)))) split.testFiles.push(path);
  split.addsTests ||= adds;
}
