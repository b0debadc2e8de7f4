// What the events about one track do to it.
import type { Event } from './events.js';
import type { RaisedFinding, Remark } from './finding.js';
import { found } from './references.js';
import { roundOf, type Track } from './state.js';
import { traitsOf } from './track-kinds.js';

export function applyToTrack(
  track: Track,
  event: Extract<Event, { track: string }>,
  stamp: { seq: number; at: number },
): void {
  if (event.type === 'settled') {
    track.outcome = event.outcome;
    return;
  }
  track.outcome = undefined;
  if (event.type === 'reopened') {
    track.roundsStart = { seq: stamp.seq, round: roundOf(track) };
    track.task = event.task ?? track.task;
    track.background = event.background ?? track.background;
  }
  if (event.type === 'revised') {
    track.revisions.push({ ...event.revision, ...stamp });
    if (event.revision.onto && !traitsOf(track).isUsersWork) track.base = event.revision.onto;
  }
  if (event.type === 'reviewed') track.reviews.push({ ...event.review, ...stamp, round: roundOf(track) });
  if ('findings' in event) addFindings(track, event.findings, stamp.seq);
  if ('remarks' in event) addRemarks(track, event.remarks, stamp.seq);
}

function addFindings(track: Track, findings: RaisedFinding[], seq: number): void {
  for (const finding of findings)
    track.findings.push({ ...finding, raisedAs: finding.status, seq, round: roundOf(track), thread: [] });
}

function addRemarks(track: Track, remarks: Remark[], seq: number): void {
  const byId = new Map(track.findings.map((finding) => [finding.id, finding]));
  for (const remark of remarks) {
    const finding = found(byId.get(remark.finding));
    finding.thread.push({ ...remark, seq, round: roundOf(track) });
    finding.status = remark.status ?? finding.status;
    finding.triage = remark.triage ?? finding.triage;
    finding.proofStatus = remark.proofStatus ?? finding.proofStatus;
  }
}
