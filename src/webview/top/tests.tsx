import { examinationOf, untestedIn, untriedIn } from '../../model/examination.js';
import { describeTest } from '../../model/gate-standing.js';
import type { Track } from '../../model/state.js';
import type { Test } from '../../model/test-results.js';
import { counted, oneLine } from '../../model/words.js';
import { ask } from '../host.js';
import { Button } from '../parts/button.js';
import { good, muted, warn } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Aside, Text } from '../parts/text.js';

type Place = Pick<Test, 'file' | 'line' | 'message'> & { name?: string };

/** Runners put the error first or last, or under the line of code. */
function gistOf(message: string): string {
  const lines = message.trim().split('\n');
  return oneLine(lines.find((line) => /^(E |\w*(Error|Exception)\b)/.test(line)) ?? lines[0] ?? '');
}

/** Tests or hunks, each of which opens at its line. */
export function Places({ track, places }: { track: Track; places: readonly Place[] }) {
  return (
    <ul class="paths">
      {places.map(({ name = '', file, line, message }, index) => {
        const text = <Text text={describeTest({ name, file, line })} />;
        return (
          <li key={index}>
            {file === undefined ? (
              text
            ) : (
              <Button look="link" onPress={() => ask({ type: 'open-line', track: track.id, path: file, line })}>
                {text}
              </Button>
            )}
            <Aside>{message && gistOf(message)}</Aside>
          </li>
        );
      })}
    </ul>
  );
}

/** What came of running the change's tests without its source, and without each hunk. */
export function TestedTests({ track }: { track: Track }) {
  const examination = examinationOf(track);
  if (!examination || examination.testFiles.length === 0) return null;
  const { proving, hunks } = examination;
  const [untested, untried] = [untestedIn(examination), untriedIn(examination)];
  const tried = hunks.length - untried.length;
  const hunksTitle =
    untested.length > 0
      ? `Untested: ${untested.length} of ${counted(hunks.length, 'hunk')}`
      : `Tested: ${tried} of ${counted(hunks.length, 'hunk')}`;
  return (
    <>
      {proving.length > 0 ? (
        <Row name="proving" mark={good('')} title={`The change is proved by ${counted(proving.length, 'test')}`}>
          <p class="muted">These fail without the change, and pass with it.</p>
          <Places track={track} places={proving} />
        </Row>
      ) : (
        <Row name="proving" mark={warn('')} title="The change's tests also pass without it" />
      )}
      <Row
        name="hunks"
        mark={untested.length > 0 ? warn('') : untried.length > 0 ? muted('') : good('')}
        title={
          tried === 0
            ? 'Not checked: whether the tests cover each part of the change'
            : [hunksTitle, <Aside key="untried">{untried.length > 0 && `${untried.length} not tried`}</Aside>]
        }
      >
        <p class="muted">While the agents think, each hunk is taken out in turn to see whether a test fails.</p>
        {untested.length > 0 && <h3>No test noticed</h3>}
        <Places track={track} places={untested} />
        {untried.length > 0 && <h3>Not tried</h3>}
        <Places track={track} places={untried} />
      </Row>
    </>
  );
}
