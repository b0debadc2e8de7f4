import type { Event } from './events.js';
import { trackOf, type RunState } from './state.js';

/** The reducer cannot apply an event about something that the run does not hold, so such an event is never written. */
export function refuseUnknownReferences(state: RunState, events: readonly Event[]): void {
  const added = new Set<string>();
  for (const event of events) {
    for (const name of namesAddedBy(event)) added.add(name);
    const unknown = namesNotIn(state, event).find((name) => !added.has(name));
    if (unknown !== undefined) throw new Error(`The event "${event.type}" refers to ${unknown}, which the run lacks.`);
  }
}

function namesAddedBy(event: Event): string[] {
  if ('findings' in event) return event.findings.map(({ id }) => `finding ${id} of track ${event.track}`);
  if (event.type === 'opened') return [`track ${event.opening.id}`];
  if (event.type === 'call-started') return [`call ${event.call.id}`];
  if (event.type === 'gate-started') return [`gate run ${event.gate.id}`];
  return event.type === 'asked' ? [`question ${event.question.id}`] : [];
}

function namesNotIn(state: RunState, event: Event): string[] {
  if ('track' in event) {
    const track = trackOf(state, event.track);
    const known = new Set(track?.findings.map(({ id }) => id));
    const remarks = 'remarks' in event ? event.remarks.filter(({ finding }) => !known.has(finding)) : [];
    const findings = remarks.map(({ finding }) => `finding ${finding} of track ${event.track}`);
    return track ? findings : [`track ${event.track}`, ...findings];
  }
  switch (event.type) {
    case 'call-active':
    case 'call-ended':
      return state.calls[event.id] ? [] : [`call ${event.id}`];
    case 'gate-ended':
      return state.gateRuns[event.id] ? [] : [`gate run ${event.id}`];
    case 'answered':
      return state.questions.some(({ id }) => id === event.question) ? [] : [`question ${event.question}`];
    case 'undone':
      return state.landings.length > 0 ? [] : ['a landing'];
    default:
      return [];
  }
}

/** For the reducer, which meets such an event only in a damaged journal. */
export function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('The journal refers to something that it does not hold.');
  return value;
}
