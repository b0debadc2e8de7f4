// A new tree enters a track only through here, so none escapes the engine's own checks.
import type { NewEvent, RevisionRecord } from '../model/events.js';
import { isOpen, type Remark, type ReportedFinding } from '../model/finding.js';
import { gatesOf, isDocument } from '../model/gates.js';
import { assignIds, type Proposed } from '../model/intake.js';
import type { CodeVersion } from '../model/job.js';
import { Halt } from '../model/outcome.js';
import { findingsOf, type Track } from '../model/state.js';
import { findTampering } from '../project/tampering.js';
import { checkDocument } from './document-checks.js';
import { isDismissed } from './dismissals.js';
import type { Run } from './run.js';

export interface NewRevision extends Pick<RevisionRecord, 'kind' | 'round' | 'summary' | 'onto'> {
  version: CodeVersion;
  leftOut?: string[];
  remarks?: Remark[];
  /** Files that hold conflict markers. */
  conflicts?: readonly string[];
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
  const { commit } = last.version;
  const origin = isDocument(track) ? 'check' : 'engine';
  const found = isDocument(track) ? await checkDocument(run, track, last.version) : await inspect(run, track, last);

  // The same finding may stand in another track, such as a step of which this is the joined result.
  const settled = (id?: string) => findingsOf(run.state).some((it) => it.id === id && !isOpen(it));
  const twinOf = ({ summary, file, evidence }: ReportedFinding) =>
    track.findings.find(
      (it) => it.origin === origin && it.summary === summary && it.file === file && it.evidence === evidence,
    );
  const propose = (finding: ReportedFinding, from: Proposed['origin']): Proposed => ({
    ...finding,
    origin: from,
    raisedBy: ['engine'],
    status: 'open',
    commit,
  });
  const news = found.filter(
    (it) =>
      !twinOf(it) &&
      (origin === 'check' ||
        !((track.revisions.length === 0 && settled(it.id) && last.kind !== 'build') || isDismissed(run, it))),
  );
  const conflicts = (last.conflicts ?? []).map(conflictIn);
  const findings = assignIds(
    [...news.map((it) => propose(it, origin)), ...conflicts.map((it) => propose(it, 'conflict'))],
    findingsOf(run.state),
  );

  const present = new Set(found.map(twinOf));
  const remarks = track.findings.flatMap((finding): Remark[] => {
    const said = { finding: finding.id, by: 'engine' } as const;
    if (present.has(finding) && finding.status === 'resolved')
      return [{ ...said, action: 'raised again', text: 'It is in the new commit.', status: 'open' }];
    const passes = finding.origin === 'check' && isOpen(finding) && !present.has(finding);
    return passes ? [{ ...said, action: 'resolved', text: 'The check passes.', status: 'resolved' }] : [];
  });

  const events = revisions.map((revision): NewEvent => {
    const { kind, round, summary, onto, version, leftOut = [] } = revision;
    return {
      type: 'revised',
      track: track.id,
      revision: { kind, round, summary, onto, leftOut, commit: version.commit, tree: version.tree },
      findings: revision === last ? findings : [],
      remarks: [...(revision.remarks ?? []), ...(revision === last ? remarks : [])],
    };
  });
  run.record(...events, ...more);
}

async function inspect(run: Run, track: Track, { version, onto, kind }: NewRevision): Promise<ReportedFinding[]> {
  // Dropping a proof removes a file that the run itself had added.
  if (kind === 'unproved') return [];
  const base = onto && track.kind !== 'existing' ? onto : track.base;
  const gates = [...run.state.settings.gates, ...gatesOf(run.state, track)].map(({ command }) => command);
  // No reviewer can be given a diff that is too large, so nothing is approved; but the commit must reach its branch.
  const changes = await run.diff(base, version).catch((error: unknown) => {
    if (error instanceof Halt) return [];
    throw error;
  });
  return findTampering({
    changes,
    gates: [...new Set(gates)],
    readBase: run.repository.reader(base.tree),
    readHead: run.repository.reader(version.tree),
  });
}

const conflictIn = (file: string): ReportedFinding => ({
  severity: 'blocker',
  file,
  summary: `Two lines of work conflict in ${file}`,
  evidence:
    'Both were merged, and git could not reconcile them. Where both changed the same lines, the file holds conflict markers.',
  recommendation: 'Resolve it so that what each side meant to do is kept, and remove the markers.',
});
