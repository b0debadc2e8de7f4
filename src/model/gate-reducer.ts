// The reducer's part for gates, and for what they show about tests.
import type { Event } from './events.js';
import { found } from './references.js';
import type { Settings } from './settings.js';
import { trackOf, type RunState } from './state.js';

type GateEvent = Extract<Event, { type: `gate${string}` | 'failures-allowed' | 'examined' | 'hunk-tried' }>;

export function applyToGates(state: RunState, event: GateEvent): void {
  switch (event.type) {
    case 'gate-started':
      state.gateRuns.push({ ...event.gate, seq: state.seq, at: event.at });
      break;
    case 'gate-ended':
    case 'gate-stopped': {
      const { type, id, at, ...end } = event;
      Object.assign(found(state.gateRuns[id]), end, { endedAt: at });
      break;
    }
    case 'gate-dropped':
      state.droppedGates.push(event.command);
      break;
    case 'failures-allowed':
      state.allowedFailures[event.command] = event.tests;
      // A run that stopped at those tests has not shown what the rest of the gate says.
      state.gatesRenewed = state.seq;
      break;
    case 'gates-renewed':
      state.gatesRenewed = state.seq;
      break;
    case 'examined':
      trackOf(state, event.track)?.examinations.push(event.examination);
      break;
    case 'hunk-tried': {
      const { file, index, noticed } = event.hunk;
      const examination = trackOf(state, event.track)?.examinations.findLast(({ tree }) => tree === event.tree);
      const hunk = examination?.hunks.find((it) => it.file === file && it.index === index);
      if (hunk) hunk.noticed = noticed;
    }
  }
}

export function changesHowGatesRun(before: Settings, after: Settings): boolean {
  const surroundingsIn = ({ copy, setupCmd, allow, confinement, timeout }: Settings) =>
    JSON.stringify([copy, setupCmd, allow, confinement, timeout]);
  return surroundingsIn(before) !== surroundingsIn(after);
}
