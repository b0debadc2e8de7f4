// Which checks do the same work, so that none runs twice under two names.
import type { Check } from './check.js';
import type { Examined, KnownCommand } from './examine.js';

export type Candidate = Check & Examined;

const working = ({ commands }: Examined): KnownCommand[] =>
  commands.filter(({ tool }) => tool?.purpose !== 'idle' && tool?.purpose !== 'install');

const exactly = ({ folder, words }: KnownCommand): string => JSON.stringify([folder, words]);

/** A known tool with what it is told to work on, but not how: `vitest run` is `vitest --coverage`. */
function loosely(command: KnownCommand): string {
  const { folder, words, tool } = command;
  if (!tool) return exactly(command);
  const start = words.findIndex((word) => word.endsWith(tool.name.split(' ').at(-1) ?? '')) + 1;
  const isOperand = (word: string, at: number) =>
    at >= start && !/^(-|run$|\.$)/.test(word) && (/[/.]/.test(word) || !words[at - 1]?.startsWith('-'));
  return JSON.stringify([folder, tool.name, words.filter(isOperand)]);
}

const byTool = (command: KnownCommand): string =>
  command.tool ? JSON.stringify([command.folder, command.tool.name]) : exactly(command);

/** The variables that a line sets make it another check. */
const variablesOf = ({ line }: Candidate): string => line.match(/(?<=^|&& )(\w+=('[^']*'|\S*) )+/g)?.join() ?? '';

const MEASURES = /\b(coverage run|c8|nyc) /;

/** Whether `whole` is sure to run all that `part` runs, and to fail if that fails. */
function covers(whole: Candidate, part: Candidate): boolean {
  if (whole.folder === part.folder && whole.line === part.line) return true;
  // A later step may read what was measured.
  if (MEASURES.test(part.line) && !MEASURES.test(whole.line)) return false;
  const certain = new Set(
    working(whole)
      .filter(({ isCertain }) => isCertain)
      .map(exactly),
  );
  const needed = working(part);
  return (
    needed.length > 0 &&
    needed.every((command) => certain.has(exactly(command))) &&
    variablesOf(whole) === variablesOf(part)
  );
}

/** Whether these checks, together, do the work of one that the project's files suggest. */
export function isDoneBy(checks: readonly Candidate[], suggested: Candidate): boolean {
  const key = suggested.basis === 'inferred' ? byTool : loosely;
  const done = new Set(
    checks
      .flatMap(working)
      .filter(({ isCertain, tool }) => isCertain || tool?.purpose === 'test')
      .map(key),
  );
  const needed = working(suggested);
  return (
    checks.some((check) => covers(check, suggested)) ||
    (needed.length > 0 && needed.every((command) => done.has(key(command))))
  );
}

/** Whether a suggested check would run tests that CI gives a secret or a service. */
export function sharesTests(checks: readonly Candidate[], suggested: Candidate): boolean {
  const key = suggested.basis === 'inferred' ? byTool : loosely;
  const tests = (check: Candidate) =>
    working(check)
      .filter(({ tool }) => (tool?.purpose ?? check.kind) === 'test')
      .map(key);
  const theirs = new Set(checks.flatMap(tests));
  return tests(suggested).some((test) => theirs.has(test)) || checks.some((check) => covers(check, suggested));
}

/** A step that is not run is named once, however many commands it has. */
function isSame(one: Candidate, other: Candidate): boolean {
  const stepOf = ({ foundIn, title, name, kind, obstacle }: Candidate) =>
    [foundIn, title ?? name, kind, obstacle?.why].join();
  if (one.obstacle && stepOf(one) === stepOf(other)) return true;
  return !one.obstacle === !other.obstacle && covers(one, other) && covers(other, one);
}

/** Of checks that do the same, the first stays, and serves those that needed the others. */
export function withoutRepeats(candidates: readonly Candidate[]): Candidate[] {
  const kept: Candidate[] = [];
  const twins = new Map<Check, Check>();
  for (const check of candidates) {
    check.needs &&= check.needs.map((needed) => twins.get(needed) ?? needed);
    const twin = kept.find((it) => isSame(it, check));
    if (twin) twins.set(check, twin);
    else kept.push(check);
  }
  return kept;
}

/** A check that is a part of another is left out, unless the user gave it, or a third needs it done first. */
export function isPartOfAnother(check: Candidate, all: readonly Candidate[]): boolean {
  const others = all.filter((it) => it !== check && !it.obstacle);
  const whole = others.find((it) => covers(it, check));
  if (!whole || check.source) return false;
  const waitsForIt = (other: Candidate) => other.needs?.includes(check) ?? check.kind === 'build';
  return check.obstacle !== undefined || !others.some((it) => it !== whole && waitsForIt(it));
}
