import {
  MAIN,
  type Call,
  type GateRun,
  type Review,
  type Revision,
  type RunState,
  type Track,
} from '../../model/state.js';
import { isDocument, traitsOf } from '../../model/track-kinds.js';

export type Entry = { seq: number } & (
  | { kind: 'revision'; revision: Revision }
  | { kind: 'review'; review: Review }
  | { kind: 'gate'; gate: GateRun }
  | { kind: 'failure'; call: Call }
);

export interface Round {
  number: number;
  entries: Entry[];
}

/** What happened on a track, in order, round by round. */
export function roundsOf(state: RunState, track: Track): Round[] {
  const own = (work: { track: string; seq: number }) => work.track === track.id && work.seq > track.seq;
  const entries: Entry[] = [
    ...track.revisions.map((revision) => ({ kind: 'revision' as const, seq: revision.seq, revision })),
    ...track.reviews.map((review) => ({ kind: 'review' as const, seq: review.seq, review })),
    ...state.gateRuns
      .filter((gate) => own(gate) && gate.purpose !== 'proof')
      .map((gate) => ({ kind: 'gate' as const, seq: gate.seq, gate })),
    ...state.calls
      .filter((call) => own(call) && call.failure !== undefined)
      .map((call) => ({ kind: 'failure' as const, seq: call.seq, call })),
  ];
  const rounds: Round[] = [];
  for (const entry of entries.sort((a, b) => a.seq - b.seq)) {
    const last = rounds.at(-1);
    const number = entry.kind === 'revision' ? entry.revision.round : entry.kind === 'failure' ? entry.call.round : 0;
    if (last && number <= last.number) last.entries.push(entry);
    else rounds.push({ number, entries: [entry] });
  }
  return rounds;
}

export function roundTitle(track: Track, round: number): string {
  if (round > 0) return `Round ${round}`;
  if (track.revisions[0]?.kind === 'given')
    return track.id === MAIN && !traitsOf(track).isUsersWork ? 'Joined change' : 'First review';
  return isDocument(track) ? 'First draft' : 'Build';
}
