// What the events of a landing do to a run's state.
import type { Event } from './events.js';
import { found } from './references.js';
import type { RunState } from './state.js';

type LandingEvent = Extract<Event, { type: 'landing-prepared' | 'landing-failed' | 'landed' | 'pushed' | 'undone' }>;

export function applyToLandings(state: RunState, event: LandingEvent): void {
  switch (event.type) {
    case 'landing-prepared':
      state.prepared = event.landing;
      break;
    case 'landing-failed':
      state.prepared = undefined;
      if (event.obstacle.code === 'PUSH_FAILED') found(state.landings.at(-1)).pushOwed = true;
      break;
    case 'landed':
      state.landings.push({ ...event.landing, seq: state.seq, tag: event.tag, baseBefore: state.landingBase });
      state.landingBase = event.landing.upTo ?? state.landingBase;
      state.prepared = undefined;
      break;
    case 'pushed':
      for (const landing of state.landings) landing.pushOwed = false;
      break;
    case 'undone': {
      const landing = found(state.landings.pop());
      state.undoneLandings.push(landing);
      // Taking back the landing that opened a pull request closes it.
      if (![state.origin, ...state.landings].some(({ target }) => target === 'pull-request'))
        state.pullRequest = undefined;
      if (landing.upTo) state.landingBase = event.landingBase ?? landing.baseBefore;
      break;
    }
  }
}
