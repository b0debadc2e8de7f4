// A run's gates: those that the user gives, and whatever else the project checks.
import { LIMITS } from '../model/limits.js';
import type { Gate, SkippedCheck } from '../model/settings.js';
import { candidatesOf } from './gates/candidates.js';
import type { Source } from './gates/check.js';
import { formatterOf } from './gates/formatter.js';
import { type GivenGate, withGiven } from './gates/given.js';
import { foldersOfLines, inFolder } from './gates/lines.js';
import { nameAll } from './gates/naming.js';
import { type Candidate, isPartOfAnother, withoutRepeats } from './gates/overlap.js';
import { isManifest } from './gates/projects.js';
import { lookingOnce } from './gates/source.js';

export interface Detection {
  gates: Gate[];
  skippedChecks: SkippedCheck[];
  formatCmd: string | undefined;
  projectFolders: string[];
  /** The project has a build manifest, yet no gate was found or given. */
  foundNoGate: boolean;
}

function toGate(check: Candidate, earlier: readonly Candidate[]): Gate {
  const { name, kind, folder, line, foundIn, source = 'detected' } = check;
  const needs = check.needs && earlier.filter((it) => check.needs?.includes(it)).map((it) => it.name);
  return { name, kind, command: inFolder(folder, line), source, ...(needs && { needs }), ...(foundIn && { foundIn }) };
}

function toSkipped({ name, title, kind, line, foundIn, obstacle }: Candidate, isTested: boolean): SkippedCheck {
  const isOnlyTest = kind === 'test' && !isTested;
  const [firstLine = ''] = line.replace(/^bash -e.*? '([^]*)'$/, '$1').split('\n');
  const step = [title, firstLine.slice(0, 120)].filter(Boolean).join(': ');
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

  let all: Candidate[] = detected;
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
