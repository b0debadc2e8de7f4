import { useLayoutEffect, useMemo } from 'preact/hooks';
import { actionsOf } from '../../model/actions.js';
import type { Selection } from '../../model/landing.js';
import { rangeKey, type Range } from '../../model/page-messages.js';
import { MAIN, type Track } from '../../model/state.js';
import { counted } from '../../model/words.js';
import { usePowers } from '../findings/findings.js';
import { giveFocus, goTo } from '../navigation.js';
import { Button } from '../parts/button.js';
import { Callout } from '../parts/callout.js';
import { Section } from '../parts/section.js';
import { Text } from '../parts/text.js';
import { save, useSaved } from '../saved.js';
import type { View } from '../view.js';
import { Files } from './files.js';
import { commentsKey, type Commenting } from './line-comments.js';
import { describeSelection } from './picks.js';
import { landingRange, rangesOf } from './ranges.js';
import { useSelection } from './selection.js';
import { sizeKey, sizeOf, Stats } from './stats.js';
import { UntestedHunks, untestedInRange } from './untested.js';
import { useDiff } from './use-diff.js';

export function Changes({ view, track }: { view: View; track: Track }) {
  const { state, status } = view;
  const choices = rangesOf(state, track);
  const [chosenId, choose] = useSaved<string>(`range:${track.id}`);
  const chosen = choices.find(({ id }) => id === chosenId) ?? choices[0];
  // The diff holds still under a comment that is being written.
  const comments = commentsKey(track.id, chosen.id);
  const [commenting] = useSaved<Commenting>(comments);
  const diff = useDiff(track.id, commenting?.range ?? chosen.range);

  useLayoutEffect(() => {
    if (diff && !diff.problem) save(sizeKey(diff.range), sizeOf(diff.files));
  }, [diff?.files]);

  const landing = landingRange(state, track);
  const offered = view.id === MAIN ? actionsOf(state, status).offered : [];
  const landable = offered.includes('accept') || offered.includes('override');
  const { selection: saved, setSelection, acceptSelection } = useSelection(state);
  const selection = view.id === MAIN && status !== 'landed' && diff && same(diff.range, landing) ? saved : undefined;
  const commentable = offered.includes('comment');
  const powers = usePowers(view);
  const { findings } = track;
  const files = useMemo(
    () =>
      diff && (
        <Files {...{ diff, findings, powers, selection, setSelection }} comments={commentable ? comments : undefined} />
      ),
    [diff, findings, powers, selection, setSelection, commentable, comments],
  );
  const untestedNow = untestedInRange(track, diff?.range);
  // Each new value draws every hunk's mark again.
  const untested = useMemo(() => untestedNow, [JSON.stringify(untestedNow)]);
  function startChoosing() {
    // The first choice is not remembered by name, since after a partial landing it is what is left.
    choose(same(choices[0].range, landing) ? undefined : choices.find(({ range }) => same(range, landing))?.id);
    setSelection(saved ?? []);
  }

  const aside = (
    <>
      <select
        aria-label="Which changes to show"
        value={chosen.id}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {choices.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      {diff && !diff.problem && (
        <span class="muted">
          {counted(diff.files.length, 'file')} <Stats {...sizeOf(diff.files)} />
        </span>
      )}
      <span class="spacer" />
      {landable && (
        <Button id="choose" icon="checklist" expanded={!!selection} onPress={startChoosing}>
          Choose what to land
        </Button>
      )}
    </>
  );
  return (
    <Section title="Changes" aside={aside}>
      <div class="stack" aria-busy={!diff}>
        {commenting && !same(commenting.range, chosen.range) && (
          <Callout tone="busy" icon="info" title="There are newer changes">
            <p>They show once you have sent or cancelled your comments.</p>
          </Callout>
        )}
        {diff?.problem !== undefined && (
          <Callout tone="bad" icon="error" title="The diff cannot be shown">
            <Text text={diff.problem} />
          </Callout>
        )}
        <UntestedHunks.Provider value={untested}>
          {files ?? <p class="muted">Reading the diff…</p>}
        </UntestedHunks.Provider>
        {selection && (
          <SelectionBar {...{ selection, landable, acceptSelection }} onCancel={() => setSelection(undefined)} />
        )}
      </div>
    </Section>
  );
}

const same = (one: Range, other: Range) => rangeKey(one) === rangeKey(other);

interface BarProps {
  selection: Selection;
  landable: boolean;
  acceptSelection: () => Promise<boolean>;
  onCancel: () => void;
}

function SelectionBar({ selection, landable, acceptSelection, onCancel }: BarProps) {
  async function accept() {
    if (await acceptSelection()) goTo('verdict');
  }
  function cancel() {
    onCancel();
    giveFocus('choose');
  }
  return (
    <div class="selection-bar buttons" role="group" aria-label="Partial accept">
      <span role="status">{describeSelection(selection)}</span>
      <span class="spacer" />
      <Button
        look="primary"
        icon="check"
        hint="The gates run on this part first. The rest can land later."
        disabled={!landable || selection.length === 0}
        onPress={accept}
      >
        Accept selected
      </Button>
      <Button onPress={cancel}>Cancel</Button>
    </div>
  );
}
