import type { FileChange } from '../model/change.js';
import type { ReviewRecord } from '../model/events.js';
import { LIMITS } from '../model/limits.js';
import { isGenerated } from '../project/generated.js';

type Coverage = NonNullable<ReviewRecord['coverage']>;

function whySkipped(change: FileChange): Coverage['skipped'][number]['why'] | undefined {
  if (change.kind !== 'text') return change.kind;
  if (isGenerated(change)) return 'generated';
  return change.status !== 'deleted' && change.patch.length > LIMITS.fileDiffBytes ? 'too large' : undefined;
}

/** Which files of a change count as reviewed once a reviewer has had its diff. */
export function coverageOf(changes: readonly FileChange[]): Coverage {
  const coverage: Coverage = { reviewed: [], skipped: [] };
  for (const change of changes) {
    const why = whySkipped(change);
    if (why) coverage.skipped.push({ path: change.path, why });
    else coverage.reviewed.push(change.path);
  }
  return coverage;
}

/** Splits a large change by file, keeping neighbours together. One part, `undefined`, stands for all of it. */
export function partsOf(changes: readonly FileChange[]): (string[] | undefined)[] {
  const parts: string[][] = [];
  let room = 0;
  for (const { path, patch } of changes.filter((change) => !whySkipped(change))) {
    if (patch.length > room) {
      parts.push([]);
      room = LIMITS.diffBytesPerCritic;
    }
    parts.at(-1)?.push(path);
    room -= patch.length;
  }
  return parts.length > 1 ? parts : [undefined];
}
