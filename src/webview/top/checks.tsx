import { MAIN } from '../../model/state.js';
import { counted } from '../../model/words.js';
import { muted, warn } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Paths, Text } from '../parts/text.js';
import type { View } from '../view.js';
import { Approval, FindingCount } from './approval.js';
import { Cost } from './cost.js';
import { Coverage } from './coverage.js';
import { Criteria } from './criteria.js';
import { Gates } from './gates.js';
import { SkippedChecks } from './skipped-checks.js';
import { Task } from './task.js';
import { TestedTests } from './tests.js';

/** The reasons for the verdict, a line for each. */
export function Checks({ view }: { view: View }) {
  const { state, id, track } = view;
  const tracks = state.tracks.filter((other) => id === MAIN || other.id === id);
  const leftOut = [...new Set(tracks.flatMap(({ revisions }) => revisions.flatMap((revision) => revision.leftOut)))];
  return (
    <ul class="box" aria-label="Checks">
      {track && track.revisions.length > 0 && (
        <>
          <Approval view={view} track={track} />
          <Gates view={view} track={track} />
          <SkippedChecks view={view} />
          <TestedTests track={track} />
          <Criteria track={track} />
          <FindingCount view={view} track={track} />
          <Coverage track={track} />
        </>
      )}
      {leftOut.length > 0 && (
        <Row name="left-out" mark={warn('')} title={`${counted(leftOut.length, 'path')} left out of the change`}>
          <p class="muted">
            Dependencies, caches, build output and .env files that an agent leaves are never committed.
          </p>
          <Paths paths={leftOut} />
        </Row>
      )}
      {id === MAIN &&
        [...new Set(state.notices)].map((notice) => (
          <Row key={notice} name="notice" mark={muted('', 'info')} title={<Text text={notice} />} />
        ))}
      <Task view={view} />
      <Cost view={view} />
    </ul>
  );
}
