// What the engine itself sees in a tree, with no agent.
import type { FileChange } from '../model/change.js';
import type { ReportedFinding } from '../model/finding.js';
import { gatesOf } from '../model/gates.js';
import type { Proposed } from '../model/intake.js';
import { Halt } from '../model/outcome.js';
import type { Track } from '../model/state.js';
import { isDocument, traitsOf } from '../model/track-kinds.js';
import { findTampering } from '../project/tampering.js';
import { checkDocument } from './document-checks.js';
import type { NewRevision } from './revise.js';
import type { Run } from './run.js';

export type Seen = ReportedFinding & Pick<Proposed, 'origin'>;

/** The engine's merges label both sides with a commit, which tells their markers from those in an example. */
const ADDED_MARKER = /^\+(?:<{7}|>{7}) [0-9a-f]{40}/m;

export async function inspect(run: Run, track: Track, { version, onto }: NewRevision): Promise<Seen[]> {
  const base = onto && !traitsOf(track).isUsersWork ? onto : track.base;
  // No reviewer can be given a diff that is too large, so nothing is approved; but the commit must reach its branch.
  const changes = await run.diff(base, version).catch((error: unknown): FileChange[] => {
    if (error instanceof Halt) return [];
    throw error;
  });
  const markers = changes.filter(({ patch }) => ADDED_MARKER.test(patch)).map(({ path }) => conflictIn(path));
  if (isDocument(track)) {
    const faults = await checkDocument(run, track, version);
    return [...faults.map((fault): Seen => ({ ...fault, origin: 'check' })), ...markers];
  }

  const gates = [...run.state.settings.gates, ...gatesOf(run.state, track)].map(({ command }) => command);
  const signs = await findTampering({
    changes,
    gates: [...new Set(gates)],
    readBase: run.repository.reader(base.tree),
    readHead: run.repository.reader(version.tree),
  });
  return [...signs.map((sign): Seen => ({ ...sign, origin: 'engine' })), ...markers];
}

export const conflictIn = (file: string): Seen => ({
  origin: 'conflict',
  severity: 'blocker',
  file,
  summary: `Two lines of work conflict in ${file}`,
  evidence:
    'Both were merged, and git could not reconcile them. Where both changed the same lines, the file holds conflict markers.',
  recommendation: 'Resolve it so that what each side meant to do is kept, and remove the markers.',
});
