// A new tree enters a track only through here, so none escapes the engine's own checks.
import type { NewEvent, RevisionRecord } from '../model/events.js';
import { isOpen, type Finding, type RaisedFinding, type Remark } from '../model/finding.js';
import { assignIds } from '../model/intake.js';
import type { CodeVersion } from '../model/job.js';
import { findingsOf, type Track } from '../model/state.js';
import { dismissedEngineFindings } from './dismissals.js';
import { conflictIn, inspect, type Seen } from './inspect.js';
import type { Run } from './run.js';

export interface NewRevision extends Omit<RevisionRecord, keyof CodeVersion | 'leftOut' | 'stillSeen'> {
  version: CodeVersion;
  leftOut?: string[];
  remarks?: Remark[];
  /** Files that a merge could not reconcile. Some hold no markers, such as one that the other side deleted. */
  conflicts?: readonly string[];
}

interface Inspection {
  findings: RaisedFinding[];
  remarks: Remark[];
  stillSeen?: string[];
}

/** Records revisions, what the engine finds in the last of them, and `more` events, in one write. */
export async function revise(
  run: Run,
  track: Track,
  revisions: readonly NewRevision[],
  more: readonly NewEvent[] = [],
): Promise<void> {
  const last = revisions.at(-1);
  if (!last) return;
  const nothing: Inspection = { findings: [], remarks: [] };
  // Dropping a proof only removes a file that the run itself had added.
  const inspection =
    last.kind === 'unproved'
      ? { ...nothing, stillSeen: track.revisions.at(-1)?.stillSeen }
      : compareWithKnown(run, track, last, await inspect(run, track, last));
  const events = revisions.map((revision) => eventOf(track, revision, revision === last ? inspection : nothing));
  run.record(...events, ...more);
}

function eventOf(track: Track, revision: NewRevision, { findings, remarks, stillSeen }: Inspection): NewEvent {
  const { version, conflicts, leftOut = [], remarks: authors = [], ...record } = revision;
  return {
    type: 'revised',
    track: track.id,
    revision: { ...record, leftOut, stillSeen, commit: version.commit, tree: version.tree },
    findings,
    remarks: [...authors, ...remarks],
  };
}

/** The engine names each of its own findings after what it saw, so the same words with another name are news. */
function isSame(known: Seen & Pick<Finding, 'fingerprint'>, seen: Seen): boolean {
  if (known.origin !== seen.origin) return false;
  if (known.fingerprint !== undefined) return known.fingerprint === seen.id;
  return known.summary === seen.summary && known.file === seen.file && known.evidence === seen.evidence;
}

/** Sorts what the engine sees into what is new, what has come back and what has gone. */
function compareWithKnown(run: Run, track: Track, revision: NewRevision, seen: readonly Seen[]): Inspection {
  const unmarked = (revision.conflicts ?? []).map(conflictIn).filter((it) => !seen.some((other) => isSame(it, other)));
  const present = [...seen, ...unmarked];
  const news = present.filter(
    (it) => !track.findings.some((known) => isSame(known, it)) && !wasSettledInStep(run, track, revision, it),
  );
  const findings = assignIds(
    news.map((it) => ({
      ...it,
      fingerprint: it.origin === 'engine' ? it.id : undefined,
      raisedBy: ['engine'],
      status: 'open',
      commit: revision.version.commit,
    })),
    findingsOf(run.state),
  );
  const isAmong = (among: readonly Seen[], finding: RaisedFinding) => among.some((it) => isSame(finding, it));
  return {
    findings,
    remarks: [
      ...track.findings.flatMap((finding) => remarkOn(finding, isAmong(present, finding)) ?? []),
      ...dismissedEngineFindings(run, findings),
    ],
    stillSeen: [...track.findings, ...findings].filter((finding) => isAmong(seen, finding)).map(({ id }) => id),
  };
}

/** This track is the joined result of steps, and one of them has settled it. */
function wasSettledInStep(run: Run, track: Track, { kind }: NewRevision, seen: Seen): boolean {
  const isJoin = track.revisions.length === 0 && kind !== 'build';
  const settles = (it: Finding) => it.id === seen.id && !isOpen(it);
  return seen.origin === 'engine' && isJoin && findingsOf(run.state).some(settles);
}

function remarkOn({ id, origin, status }: Finding, isPresent: boolean): Remark | undefined {
  const said = { finding: id, by: 'engine' } as const;
  const isBack = isPresent && (status === 'resolved' || (origin === 'conflict' && status !== 'open'));
  if (isBack) return { ...said, action: 'raised again', text: 'It is in the new commit.', status: 'open' };
  if (origin === 'hook' && status === 'open')
    return { ...said, action: 'resolved', text: 'The hook runs again when the change lands.', status: 'resolved' };
  const nowPasses = !isPresent && origin === 'check' && status === 'open';
  return nowPasses ? { ...said, action: 'resolved', text: 'The check passes.', status: 'resolved' } : undefined;
}
