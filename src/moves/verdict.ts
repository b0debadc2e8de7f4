import { remarksOfDismissals } from '../model/dismissal.js';
import type { ReviewRecord } from '../model/events.js';
import { assignIds } from '../model/intake.js';
import type { CodeVersion } from '../model/job.js';
import { LIMITS } from '../model/limits.js';
import { Halt } from '../model/outcome.js';
import type { Reading } from '../model/readings.js';
import { findingsOf, type Track } from '../model/state.js';
import { coverageOf } from './coverage.js';
import { dismissalsFor } from './dismissals.js';
import type { Run } from './run.js';

type Details = Pick<ReviewRecord, 'role' | 'by' | 'summary' | 'criteria' | 'conditions'>;

/** Enters a reviewer's verdict on a commit. What the user has dismissed, before or meanwhile, stays dismissed. */
export async function recordVerdict(
  run: Run,
  track: Track,
  at: CodeVersion,
  reading: Reading,
  details: Details,
): Promise<void> {
  const coverage = coverageOf(await run.diff(track.base, at), run.state.settings);
  if (track.findings.length + reading.findings.length > LIMITS.findings) {
    throw new Halt(
      'NOT_VERIFIED',
      'TOO_MANY_FINDINGS',
      `The change has more than ${LIMITS.findings} findings. Split the work.`,
    );
  }
  // A verifier's reading has left out what is dismissed.
  const dismissals = details.role === 'critic' ? await dismissalsFor(run, track, at, reading.findings) : [];
  const findings = assignIds(reading.findings, findingsOf(run.state));
  const dismissedBefore = remarksOfDismissals(dismissals, findings);
  const dismissed = new Set(track.findings.filter(({ status }) => status === 'dismissed').map(({ id }) => id));
  const remarks = [...reading.remarks.filter(({ finding }) => !dismissed.has(finding)), ...dismissedBefore];
  const review = { ...details, commit: at.commit, tree: at.tree, approved: reading.approved, coverage };
  run.record({ type: 'reviewed', track: track.id, review, findings, remarks });
}
