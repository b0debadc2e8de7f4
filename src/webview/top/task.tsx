import { taskOf } from '../../model/run-title.js';
import { MAIN } from '../../model/state.js';
import { muted } from '../parts/icon.js';
import { Markdown } from '../parts/markdown.js';
import { Row } from '../parts/row.js';
import type { View } from '../view.js';

const FRONT_MATTER = /^---\n[^]*?\n---\n/;

/** What was asked for. */
export function Task({ view: { state, id, track } }: { view: View }) {
  const task = (id === MAIN ? taskOf(state.job) : track?.task)?.replace(FRONT_MATTER, '').trim();
  if (!task) return null;
  return (
    <Row name={`task:${id}`} mark={muted('', 'book')} title="The task">
      <Markdown text={task} />
    </Row>
  );
}
