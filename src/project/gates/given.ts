import type { Gate } from '../../model/settings.js';
import type { Check, Source } from './check.js';
import { examine, purposeOfName } from './examine.js';
import type { Candidate } from './overlap.js';

/** An empty line removes what it replaces. */
export interface GivenGate {
  name: string;
  line: string;
  source: Gate['source'];
  /** It replaces all detected gates of this kind, not just the one of its name. */
  forAll?: 'build' | 'test';
}

/** The checks with a gate of the user's in place of those that it replaces. A new build comes first, and others last. */
export async function withGiven(files: Source, checks: readonly Candidate[], given: GivenGate): Promise<Candidate[]> {
  const { name, line, source, forAll } = given;
  const isReplaced = (check: Check) =>
    check.name === name || (check.kind === forAll && !check.source && !check.obstacle);
  const [replaced, ...alsoReplaced] = checks.filter(isReplaced);
  const rest = checks.filter((check) => !isReplaced(check));
  if (line.trim() === '') return rest;

  // What it runs matters only for its kind, and for the checks that it may make needless.
  const isAlone = forAll !== undefined && rest.length === 0;
  const examined = isAlone ? { commands: [], task: undefined, purpose: forAll } : await examine(files, '.', line);
  const clues = [forAll, replaced?.kind, purposeOfName(name), examined.purpose];
  const kind = clues.find((it) => it === 'build' || it === 'test' || it === 'check') ?? 'check';
  const needs = alsoReplaced.length === 0 ? replaced?.needs : undefined;
  const gate: Candidate = { ...examined, name, kind, line, source, needs, folder: '.', foundIn: '', basis: 'script' };
  for (const check of rest) check.needs &&= check.needs.map((needed) => (isReplaced(needed) ? gate : needed));
  if (replaced) return rest.toSpliced(checks.indexOf(replaced), 0, gate);
  return kind === 'build' ? [gate, ...rest] : [...rest, gate];
}
