import { useMemo } from 'preact/hooks';
import type { Criterion } from '../../model/replies.js';
import { criteriaFor } from '../../model/criteria.js';
import { headOf, type Track } from '../../model/state.js';
import { bad, good, Icon, muted, warn, type Mark } from '../parts/icon.js';
import { InlineMarkdown } from '../parts/markdown.js';
import { Row } from '../parts/row.js';
import { Aside, Commit, Text } from '../parts/text.js';

export function Criteria({ track }: { track: Track }) {
  const asked = useMemo(() => new Map(criteriaFor(track).map(({ id, text }) => [id, text])), [track.task, track.seq]);
  const review = track.reviews.findLast(({ criteria }) => criteria?.length);
  if (!review?.criteria) return null;
  const { criteria } = review;
  const stale = review.tree !== headOf(track).tree;
  const marks: Record<Criterion['status'], Mark> = {
    met: good('met'),
    // It went to the fixer as a finding, whose fate is told there. Nobody has called it met.
    unmet: stale ? muted('unmet before the fixes', 'history') : bad('unmet'),
    unchecked: warn('unchecked'),
  };
  const count = (status: Criterion['status']) => criteria.filter((criterion) => criterion.status === status).length;
  const lacking = (['unmet', 'unchecked'] as const).filter((status) => count(status) > 0);
  const alarm = lacking.map((status) => marks[status]).find(({ tone }) => tone !== 'muted');
  const title = (
    <>
      {count('met')} of {criteria.length} acceptance criteria met
      {lacking.map((status) => `, ${count(status)} ${marks[status].label}`)}
      <Aside>{stale && ['checked on ', <Commit id={review.commit} />]}</Aside>
    </>
  );
  return (
    <Row name={`criteria:${track.id}`} mark={alarm ?? marks[lacking[0] ?? 'met']} title={title} startsOpen={!!alarm}>
      <ul class="plain" aria-label="Acceptance criteria">
        {criteria.map(({ id, status, evidence }) => (
          <li key={id} class="with-icon">
            <Icon {...marks[status]} />
            <span>
              <b>
                <Text text={id} />
              </b>{' '}
              <InlineMarkdown text={asked.get(id) ?? ''} />
              <span class="muted second-line">
                {marks[status].label}
                {evidence && [': ', <InlineMarkdown text={evidence} />]}
              </span>
            </span>
          </li>
        ))}
      </ul>
    </Row>
  );
}
