import { isReportOnly } from '../../model/gates.js';
import { headOf, type GateRun, type Track } from '../../model/state.js';
import { isDocument } from '../../model/track-kinds.js';
import { clock } from '../../model/words.js';
import { muted, warn } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Aside, Code, Commit, Output } from '../parts/text.js';
import type { View } from '../view.js';
import { gateResults } from './gate-results.js';
import { Places } from './tests.js';

export function Gates({ view: { state, status }, track }: { view: View; track: Track }) {
  if (isDocument(track)) return null;
  const results = gateResults(state, track, status === 'running');
  if (results.length === 0) {
    const mark = isReportOnly(state) ? muted('') : warn('');
    return <Row name="gates" mark={mark} title="No gates: no build or test was run" />;
  }
  return results.map(({ name, command, mark, runs }) => {
    const finished = runs.filter(({ passed }) => passed !== undefined);
    const last = finished.at(-1);
    const took = last?.endedAt === undefined ? 0 : last.endedAt - last.at;
    const title = (
      <>
        The {name} gate <Code text={command} /> {mark.label}
        <Aside>
          <Commit id={headOf(track).commit} />
        </Aside>
        <Aside>{took >= 1000 && clock(took)}</Aside>
      </>
    );
    return (
      <Row key={name} name={`gate:${track.id}:${name}`} mark={mark} title={title} startsOpen={mark.tone === 'bad'}>
        {last && <GateDetails track={track} runs={finished} />}
      </Row>
    );
  });
}

function GateDetails({ track, runs }: { track: Track; runs: GateRun[] }) {
  const failed = runs.findLast(({ passed }) => !passed)?.tests?.failures ?? [];
  return (
    <>
      {failed.length > 0 && <Places track={track} places={failed} />}
      <GateOutputs runs={runs} />
    </>
  );
}

/** The last failure and the last pass; a flaky gate has both. */
function GateOutputs({ runs }: { runs: GateRun[] }) {
  const shown = [false, true].flatMap((passed) => runs.findLast((run) => run.passed === passed) ?? []);
  return shown.map(({ id, name, passed, output = '' }) => (
    <div key={id}>
      {shown.length > 1 && <h3>When it {passed ? 'passed' : 'failed'}</h3>}
      <Output text={output} label={`Output of the ${name} gate`} atEnd />
    </div>
  ));
}
