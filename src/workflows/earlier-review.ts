// A review of a pull request goes on from the last one that was posted there.
import type { NewEvent } from '../model/events.js';
import type { RaisedFinding, Remark } from '../model/finding.js';
import type { EarlierReview } from '../model/forge.js';
import { assignIds } from '../model/intake.js';
import { headOf, type Track } from '../model/state.js';
import type { Run } from '../moves/run.js';

/** Its findings enter the track. If it covered all of this commit, so does its verdict, and no critic is called. */
export async function carryOverReview(run: Run, track: Track, earlier: EarlierReview): Promise<void> {
  if (track.reviews.length > 0 || track.findings.some(({ postedEarlier }) => postedEarlier)) return;
  const head = headOf(track);
  // After a force push, the commit that their lines count in may be gone.
  const isKnown = (await run.repository.resolve(earlier.commit)) !== undefined;
  const asRaised = (
    { blocks, line, ...finding }: EarlierReview['findings'][number],
    status: RaisedFinding['status'],
  ) => ({
    ...finding,
    ...(isKnown ? { line, commit: earlier.commit } : { commit: head.commit }),
    status,
    origin: 'reviewer' as const,
    raisedBy: [earlier.by],
    postedEarlier: true,
  });
  const findings = assignIds(
    [
      ...earlier.findings.map((finding) => asRaised(finding, finding.blocks ? 'open' : 'note')),
      ...earlier.resolved.map((finding) => asRaised(finding, 'dismissed')),
    ],
    track.findings,
  );
  const remarks = findings.map(({ id, status }): Remark => {
    const text = status === 'dismissed' ? 'Its thread was resolved.' : 'An earlier review posted it.';
    return {
      finding: id,
      by: 'engine',
      action: status === 'dismissed' ? 'dismissed earlier' : 'left open',
      text,
      triage: 'fix',
    };
  });

  const events: NewEvent[] = [
    { type: 'raised', track: track.id, findings },
    { type: 'remarked', track: track.id, remarks },
  ];
  const isNothingNew = earlier.commit === head.commit || track.base.tree === head.tree;
  if (run.state.settings.post && earlier.isWhole && isNothingNew) {
    const approved = findings.every(({ status }) => status !== 'open');
    const summary = 'Nothing is new since the last review.';
    const review = { ...head, role: 'critic' as const, by: [earlier.by], approved, summary };
    events.push({ type: 'reviewed', track: track.id, review, findings: [], remarks: ruledOnBefore(track) });
  }
  run.record(...events);
}

/** The engine sees in this commit what it saw then. Whatever of that was upheld is among the earlier findings. */
const ruledOnBefore = ({ findings }: Track): Remark[] =>
  findings.map(({ id }) => ({
    finding: id,
    by: 'engine',
    action: 'superseded',
    text: 'The earlier review has ruled on it.',
    status: 'rejected',
  }));
