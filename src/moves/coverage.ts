import picomatch from 'picomatch';
import type { FileChange } from '../model/change.js';
import type { ReviewRecord } from '../model/events.js';
import { LIMITS } from '../model/limits.js';
import type { Flags } from '../model/settings.js';
import { isGenerated } from '../project/generated.js';

type Coverage = NonNullable<ReviewRecord['coverage']>;

type Exclusions = Pick<Flags, 'exclude'>;

/** As in .gitignore, a glob also covers what is in a folder that it matches, and a bare name matches at any depth. */
function globsFor(written: string): string[] {
  const glob = written.replaceAll('\\', '/').replace(/\/$/, '');
  const fromRoot = glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`;
  return [fromRoot, `${fromRoot}/**`].filter(Boolean);
}

/** A file that moves to an excluded path is still shown, since it is gone from where it was. */
export function isExcluded({ path, oldPath = path }: FileChange, { exclude = [] }: Exclusions): boolean {
  const globs = exclude.filter(Boolean).flatMap(globsFor);
  return globs.length > 0 && [path, oldPath].every((it) => picomatch.isMatch(it, globs, { dot: true, nonegate: true }));
}

function whySkipped(change: FileChange, exclusions: Exclusions): Coverage['skipped'][number]['why'] | undefined {
  if (isExcluded(change, exclusions)) return 'excluded';
  if (change.kind !== 'text') return change.kind;
  if (isGenerated(change)) return 'generated';
  return change.status !== 'deleted' && change.patch.length > LIMITS.fileDiffBytes ? 'too large' : undefined;
}

/** Which files of a change count as reviewed once a reviewer has had its diff. */
export function coverageOf(changes: readonly FileChange[], exclusions: Exclusions): Coverage {
  const coverage: Coverage = { reviewed: [], skipped: [] };
  for (const change of changes) {
    const why = whySkipped(change, exclusions);
    if (why) coverage.skipped.push({ path: change.path, why });
    else coverage.reviewed.push(change.path);
  }
  return coverage;
}

/** Splits a large change by file, keeping neighbours together. One part, `undefined`, stands for all of it. */
export function partsOf(changes: readonly FileChange[], exclusions: Exclusions): (string[] | undefined)[] {
  const parts: string[][] = [];
  let room = 0;
  for (const { path, patch } of changes.filter((change) => !whySkipped(change, exclusions))) {
    if (patch.length > room) {
      parts.push([]);
      room = LIMITS.diffBytesPerCritic;
    }
    parts.at(-1)?.push(path);
    room -= patch.length;
  }
  return parts.length > 1 ? parts : [undefined];
}
