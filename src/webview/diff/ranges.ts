import type { Range } from '../../model/page-messages.js';
import { hasChange, headOf, isPartlyLanded, MAIN, type RunState, type Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import { roundTitle } from '../history/rounds.js';

export interface RangeChoice {
  id: string;
  label: string;
  range: Range;
}

/** What Accept would land. Of a review, that is the fixes alone. */
export const landingRange = (state: RunState, track: Track): Range => ({
  from: state.landingBase === track.base.tree ? track.base.commit : state.landingBase,
  to: headOf(track).commit,
});

/** The diffs that a track can show, the usual one first. A round's id is its number. */
export function rangesOf(state: RunState, track: Track): [RangeChoice, ...RangeChoice[]] {
  const whole = { from: track.base.commit, to: headOf(track).commit };
  const landing = landingRange(state, track);
  const isMain = track.id === MAIN;
  const fixes = isMain && traitsOf(track).isUsersWork && hasChange(state);
  const ends = new Map(track.revisions.map(({ round, commit }) => [round, commit]));
  let from = track.base.commit;
  const rounds = [...ends].map(([round, to]) => {
    const range = { from, to };
    from = to;
    return { id: `${round}`, label: roundTitle(track, round), range };
  });
  const all = { id: 'whole', label: 'Whole change', range: whole };
  if (isMain && isPartlyLanded(state)) return [{ id: 'left', label: 'Left to land', range: landing }, all, ...rounds];
  return [all, ...(fixes ? [{ id: 'fixes', label: 'All fixes', range: landing }] : []), ...rounds];
}
