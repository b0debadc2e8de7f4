import { isReportOnly } from '../../model/gates.js';
import { headline } from '../../model/headline.js';
import { endedAtOf } from '../../model/life.js';
import { runTitleOf } from '../../model/run-title.js';
import { branchOf, headOf, MAIN, type Track } from '../../model/state.js';
import { describeUsage, sumUsage } from '../../model/usage.js';
import { counted } from '../../model/words.js';
import { sizeKey, Stats, type Size } from '../diff/stats.js';
import { runMark } from '../marks.js';
import { giveFocus, openTrack } from '../navigation.js';
import { Button } from '../parts/button.js';
import { Elapsed } from '../parts/elapsed.js';
import { Icon, type Mark } from '../parts/icon.js';
import { Code, Text } from '../parts/text.js';
import { stepMark } from '../plan/steps.js';
import { useSaved } from '../saved.js';
import type { View } from '../view.js';

export function Header({ view }: { view: View }) {
  return <header class="header">{view.id === MAIN ? <RunHeader view={view} /> : <StepHeader view={view} />}</header>;
}

function RunHeader({ view: { state, status, track } }: { view: View }) {
  const mark = runMark(state, status);
  const usage = describeUsage(sumUsage(state.calls.map((call) => call.usage)));
  const end = endedAtOf(state) ?? (status === 'running' ? undefined : state.updatedAt);
  const { origin, job } = state;
  return (
    <>
      <p class="run-name">
        <Text text={runTitleOf(state)} />
      </p>
      <Verdict mark={mark} sentence={headline(state, status)} />
      {job.workflow === 'review' && (
        <p>
          <Text text={job.description} />
        </p>
      )}
      <p class="facts">
        <span title={`The run ${state.id}, in ${origin.checkout}`}>
          <Icon icon="repo" /> <Text text={origin.checkout.split(/[\\/]/).at(-1) ?? ''} />
        </span>
        {!isReportOnly(state) && (
          <span>
            <Icon icon="git-branch" /> <Code text={branchOf(state.id)} /> into{' '}
            {origin.target === 'edits' ? (
              'your uncommitted work'
            ) : (state.pullRequest?.head ?? origin.branch) ? (
              <Code text={state.pullRequest?.head ?? origin.branch ?? ''} />
            ) : (
              'no branch'
            )}
          </span>
        )}
        {track && <ChangeSize track={track} />}
        <span title="Time spent working">
          <Icon icon="watch" /> <Elapsed from={state.startedAt - state.earlierMs} to={end} />
        </span>
        {usage && (
          <span>
            <Icon icon="dashboard" /> {usage}
          </span>
        )}
      </p>
    </>
  );
}

function ChangeSize({ track }: { track: Track }) {
  const [size] = useSaved<Size>(sizeKey({ from: track.base.commit, to: headOf(track).commit }));
  if (!size?.files) return null;
  return (
    <span>
      <Icon icon="diff" /> {counted(size.files, 'file')} <Stats {...size} />
    </span>
  );
}

function StepHeader({ view }: { view: View }) {
  const { state, id, track } = view;
  const step = state.steps.find((planned) => planned.id === id);
  const mark = stepMark(view, id);
  function back() {
    openTrack(MAIN);
    giveFocus(`step:${id}`);
  }
  const needs = step?.dependencies.length ? ` It builds on ${step.dependencies.join(', ')}.` : '';
  return (
    <>
      <div class="header-line">
        <Button look="link" icon="arrow-left" id="back" label="Back to the whole run" onPress={back}>
          <Text text={runTitleOf(state)} />
        </Button>
        <span class="run-name">
          <Text text={step ? `${id}: ${step.title}` : (track?.title ?? id)} />
        </span>
      </div>
      <Verdict mark={mark} sentence={`${mark.label}.${track?.outcome ? ` ${track.outcome.message}` : needs}`} />
    </>
  );
}

/** The first sentence is the verdict, and the rest is why. */
function Verdict({ mark, sentence }: { mark: Mark; sentence: string }) {
  const end = sentence.search(/(?<=\.) |\n|$/);
  return (
    <h1 class="verdict" id="verdict" tabIndex={-1} aria-live="polite">
      <Icon {...mark} />
      <span>
        <Text text={sentence.slice(0, end)} />
        <span class="why">
          <Text text={sentence.slice(end)} />
        </span>
      </span>
    </h1>
  );
}
