import { assumptionsIn, assumptionsOf } from '../../model/assumptions.js';
import { MAIN } from '../../model/state.js';
import { Callout } from '../parts/callout.js';
import { InlineMarkdown } from '../parts/markdown.js';
import type { View } from '../view.js';

/** What the agents decided for the user, who was not there to be asked. */
export function Assumptions({ view: { state, id, track } }: { view: View }) {
  const assumptions = id === MAIN ? assumptionsOf(state) : track ? assumptionsIn(track) : [];
  if (assumptions.length === 0) return null;
  return (
    <Callout tone="muted" icon="lightbulb" title="Assumed where the task was silent">
      <ul class="bullets" aria-label="Assumptions">
        {assumptions.map((assumption) => (
          <li key={assumption}>
            <InlineMarkdown text={assumption} />
          </li>
        ))}
      </ul>
    </Callout>
  );
}
