import { editedMessage } from '../top/commit-message.js';
import type { Selection } from '../../model/landing.js';
import { rangeKey } from '../../model/page-messages.js';
import { trackOf, type RunState } from '../../model/state.js';
import { send } from '../host.js';
import { useSaved } from '../saved.js';
import { landingRange } from './ranges.js';

/**
 * What the user has ticked for a partial accept; absent unless they are choosing. Hunks count in one diff, so it belongs
 * to that diff. It outlasts a landing that failed, to be mended, but not one that went through.
 */
export function useSelection(state: RunState) {
  const main = trackOf(state);
  const range = main && landingRange(state, main);
  const key = `selection:${range ? rangeKey(range) : ''}:${state.landings.length}`;
  const [selection, setSelection] = useSaved<Selection>(key);
  return {
    selection,
    setSelection,
    acceptSelection: () =>
      send({
        type: 'accept',
        only: selection,
        head: range?.to,
        from: state.landingBase,
        message: editedMessage(state),
      }),
  };
}
