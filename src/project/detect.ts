// A run's gates: those that the user gives, and whatever else the project checks.
import { LIMITS } from '../model/limits.js';
import type { Gate, SkippedCheck } from '../model/settings.js';
import { candidatesOf } from './gates/candidates.js';
import type { Check, Source } from './gates/check.js';
import { examine, purposeOfName } from './gates/examine.js';
import { formatterOf } from './gates/formatter.js';
import { foldersOfLines, inFolder } from './gates/lines.js';
import { nameAll } from './gates/naming.js';
import { type Candidate, covers } from './gates/overlap.js';
import { isManifest } from './gates/projects.js';
import { lookingOnce } from './gates/source.js';

/** An empty line removes what it replaces. */
export interface GivenGate {
  name: string;
  line: string;
  source: Gate['source'];
  /** It replaces all detected gates of this kind, not just the one of its name. */
  forAll?: 'build' | 'test';
}

export interface Detection {
  gates: Gate[];
  skippedChecks: SkippedCheck[];
  formatCmd: string | undefined;
  projectFolders: string[];
  /** The project has a build manifest, yet no gate was found or given. */
  foundNoGate: boolean;
}

type Chosen = Candidate & { source?: Gate['source'] };

/** A step that is not run is named once, however many commands it has. */
function isSame(one: Candidate, other: Candidate): boolean {
  const stepOf = ({ foundIn, title, name, kind, obstacle }: Candidate) =>
    [foundIn, title ?? name, kind, obstacle?.why].join();
  if (one.obstacle && stepOf(one) === stepOf(other)) return true;
  return !one.obstacle === !other.obstacle && covers(one, other) && covers(other, one);
}

/** Of checks that do the same, the first stays, and serves those that needed the others. */
function withoutRepeats(candidates: readonly Candidate[]): Candidate[] {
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

/** A check that is a part of another is left out, unless a third needs it done first. */
function isPartOfAnother(check: Chosen, all: readonly Chosen[]): boolean {
  const whole = all.find((it) => it !== check && !it.obstacle && covers(it, check));
  const waitsForIt = (other: Chosen) => other.needs?.includes(check) ?? check.kind === 'build';
  return (
    whole !== undefined &&
    !check.source &&
    (check.obstacle !== undefined || !all.some((it) => it !== whole && it !== check && !it.obstacle && waitsForIt(it)))
  );
}

async function withGiven(source: Source, checks: readonly Chosen[], given: GivenGate): Promise<Chosen[]> {
  const replaced = checks.filter(
    (it) => it.name === given.name || (it.kind === given.forAll && !it.source && !it.obstacle),
  );
  const rest = checks.filter((it) => !replaced.includes(it));
  if (given.line.trim() === '') return rest;
  const examined = await examine(source, '.', given.line);
  const kinds = [given.forAll, replaced[0]?.kind, purposeOfName(given.name), examined.purpose];
  const kind = kinds.find((it) => it === 'build' || it === 'test' || it === 'check') ?? 'check';
  const gate: Chosen = {
    ...examined,
    name: given.name,
    kind,
    folder: '.',
    line: given.line,
    foundIn: '',
    basis: 'script',
    source: given.source,
    needs: replaced.length === 1 ? replaced[0]?.needs : undefined,
  };
  for (const check of rest)
    check.needs &&= check.needs.map((needed) => (replaced.includes(needed as Chosen) ? gate : needed));
  const place = replaced[0] ? checks.indexOf(replaced[0]) : kind === 'build' ? 0 : rest.length;
  return rest.toSpliced(place, 0, gate);
}

function toGate(check: Chosen, earlier: readonly Chosen[]): Gate {
  const { name, kind, folder, line, foundIn, source = 'detected' } = check;
  const needs = check.needs && earlier.filter((it) => check.needs?.includes(it)).map((it) => it.name);
  return { name, kind, command: inFolder(folder, line), source, ...(needs && { needs }), ...(foundIn && { foundIn }) };
}

function toSkipped({ name, title, kind, line, foundIn, obstacle }: Chosen, isTested: boolean): SkippedCheck {
  const isOnlyTest = kind === 'test' && !isTested;
  const step = [
    title,
    line
      .replace(/^bash -e.*? '|'$/g, '')
      .split('\n')[0]
      ?.slice(0, 120),
  ]
    .filter(Boolean)
    .join(': ');
  return {
    name,
    step,
    foundIn,
    why: obstacle?.why ?? `is past the limit of ${LIMITS.gates} gates`,
    holds: isOnlyTest || !obstacle || obstacle.holds === true,
  };
}

/**
 * `versions` are the base and any work on top of it, which may bring a gate but cannot take one away. `workdir` is the
 * user's folder, from the repository's root. Of `given`, a later one beats an earlier one.
 */
export async function detectGates(
  versions: readonly [Source, ...Source[]],
  workdir = '.',
  given: readonly GivenGate[] = [],
): Promise<Detection> {
  const base = lookingOnce(versions[0]);
  const found = await Promise.all([base, ...versions.slice(1).map(lookingOnce)].map((it) => candidatesOf(it, workdir)));
  const detected = withoutRepeats(found.flatMap(({ candidates }) => candidates));
  nameAll(detected, (check) => !check.obstacle && !isPartOfAnother(check, detected));

  let all: Chosen[] = detected;
  for (const gate of given) all = await withGiven(base, all, gate);
  const needed = all.filter((check) => !isPartOfAnother(check, all));
  const running = needed.filter(({ obstacle }) => !obstacle).slice(0, LIMITS.gates);
  const isTested = running.some(({ kind }) => kind === 'test') || given.some(({ name }) => name === 'test');
  const folders = found.flatMap((it) => it.folders);
  const names = await Promise.all(folders.map((folder) => base.namesIn(folder)));
  return {
    gates: running.map((check, at) => toGate(check, running.slice(0, at))),
    skippedChecks: needed.filter((check) => !running.includes(check)).map((check) => toSkipped(check, isTested)),
    projectFolders: foldersOfLines(running.map(({ folder, line }) => inFolder(folder, line))),
    formatCmd: await formatterOf(base, folders, running),
    foundNoGate: running.length === 0 && given.length === 0 && names.flat().some(isManifest),
  };
}
