import type { Range } from '../../model/page-messages.js';
import { landingBaseOf, headOf, type RunState, type Track } from '../../model/state.js';
import { roundTitle } from '../history/rounds.js';

export interface RangeChoice {
  id: string;
  label: string;
  range: Range;
}

/** What Accept would land. Of a review, that is the fixes alone. */
export const landingRange = (state: RunState, track: Track): Range => ({
  from: landingBaseOf(state, track).commit,
  to: headOf(track).commit,
});

/** The diffs that a track can show, the whole change first. A round's id is its number. */
export function rangesOf(state: RunState, track: Track): [RangeChoice, ...RangeChoice[]] {
  const whole = { from: track.base.commit, to: headOf(track).commit };
  const landing = landingRange(state, track);
  const fixes = track.kind === 'existing' && landing.from !== whole.from && landing.from !== landing.to;
  const ends = new Map(track.revisions.map(({ round, commit }) => [round, commit]));
  let from = track.base.commit;
  const rounds = [...ends].map(([round, to]) => {
    const range = { from, to };
    from = to;
    return { id: `${round}`, label: roundTitle(track, round), range };
  });
  return [
    { id: 'whole', label: 'Whole change', range: whole },
    ...(fixes ? [{ id: 'fixes', label: 'All fixes', range: landing }] : []),
    ...rounds,
  ];
}
