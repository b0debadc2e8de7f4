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
/** Rust keeps tests at the end of the file that they test. */
const RUST_TESTS = /^\s*#\[cfg\(test\)\]\s*(pub )?mod \w+ \{/m;

export interface TestChange {
  /** The files whose tests are new or changed. */
  testFiles: string[];
  /** Of the new and changed tests, as they are written. */
  names: string[];
  addsTests: boolean;
  /** The changed paths that stay when the source is taken out: tests, what they need, and the settings of tools. */
  kept: string[];
  /** Files that hold both, with the old source and the new tests. */
  spliced: { path: string; content: string }[];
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
  const isCode = ({ path, kind }: FileChange) => kind === 'text' && CODE.test(path) && !isSetting(path);
  const mayHoldTests = changes.filter((it) => isCode(it) && (isOnTestSide(it.path) || isRust(it.path)));
  const sources = changes.filter((it) => isCode(it) && !isOnTestSide(it.path));
  if (mayHoldTests.length === 0 || sources.length === 0) return undefined;

  const kept = changes.filter(({ path }) => isOnTestSide(path) || isSetting(path));
  const split: TestChange = {
    testFiles: [],
    names: [],
    addsTests: false,
    kept: kept.flatMap(({ path, oldPath }) => (oldPath && isOnTestSide(oldPath) ? [path, oldPath] : path)),
    spliced: [],
    hunks: [],
  };
  for (const change of sources) await noteSource(change, base, head, split);
  for (const change of mayHoldTests) await noteTests(change, base, head, split);
  return split.testFiles.length > 0 && split.hunks.length > 0 ? split : undefined;
}

function sidesOfRust(text = ''): { source: string; tests: string } {
  const testsAt = RUST_TESTS.exec(text)?.index ?? text.length;
  return { source: text.slice(0, testsAt), tests: text.slice(testsAt) };
}

async function noteSource(change: FileChange, base: ReadFile, head: ReadFile, split: TestChange): Promise<void> {
  const { path, oldPath = path } = change;
  const { source, tests } = sidesOfRust(isRust(path) ? await head(path) : undefined);
  if (tests) split.spliced.push({ path: oldPath, content: sidesOfRust(await base(oldPath)).source + tests });
  const firstTestLine = tests ? source.split('\n').length : Infinity;
  for (const [index, hunk] of hunksOf(change).entries()) {
    const { added, removed } = linesOf(hunk);
    const lines = [...added, ...removed].filter(({ line }) => line < firstTestLine);
    const line = lines.reduce((first, it) => Math.min(first, it.line), Infinity);
    if (lines.some(({ text }) => !isCommentIn(path, text))) split.hunks.push({ file: path, index, line });
  }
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
  const same = new Set(
    [...pairs].filter(([old, now]) => old.tokens.join() === now.tokens.join()).map(([, now]) => now),
  );
  const names = after.filter((test) => !same.has(test)).map(({ name }) => name);
  // Outside Rust, an edit beside the tests, such as a new row of a table, changes them too.
  const holdsTests = after.length > 0 || !languageOf(path);
  if (names.length > 0 || (holdsTests && !isRust(path))) split.testFiles.push(path);
  split.names.push(...names.filter(Boolean));
  split.addsTests ||= adds;
}
