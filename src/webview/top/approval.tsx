import { approvalOf } from '../../model/approval.js';
import { findingStatusSchema, isOpen, rank } from '../../model/finding.js';
import { speakerOf } from '../../model/remark-words.js';
import { headOf, MAIN, type Track } from '../../model/state.js';
import { counted } from '../../model/words.js';
import { FINDING_MARKS, SEVERITY_MARKS } from '../marks.js';
import { goTo, showFinding } from '../navigation.js';
import { Button } from '../parts/button.js';
import { bad, good, Icon, muted, warn } from '../parts/icon.js';
import { InlineMarkdown } from '../parts/markdown.js';
import { Row } from '../parts/row.js';
import { Aside, Commit, Text } from '../parts/text.js';
import type { View } from '../view.js';

const FINDINGS_ON_TOP = 3;

/** Who approved which commit, or what is missing. */
export function Approval({ view: { state, status }, track }: { view: View; track: Track }) {
  const approval = approvalOf(state, track);
  const head = headOf(track);
  const commit = <Commit id={head.commit} />;
  if (approval.approved) {
    const review = track.reviews.at(-1);
    const title = (
      <>
        The {review ? speakerOf(review.role) : approval.by} {review?.approved ? 'approved' : 'reviewed'} commit {commit}
        <Aside>{review?.by.join(', ')}</Aside>
      </>
    );
    return <Row name="approval" mark={good('')} title={title} />;
  }
  const pending = status === 'running' && !track.outcome;
  return (
    <Row
      name={`missing:${track.id}`}
      mark={pending ? muted('') : bad('')}
      title={
        <>
          Commit {commit} is not approved{pending && ' yet'}
        </>
      }
    >
      <ul class="bullets" aria-label="What is missing">
        {approval.missing.map((sentence) => (
          <li key={sentence}>
            <Text text={sentence} />
          </li>
        ))}
      </ul>
    </Row>
  );
}

/** How the findings stand, and the worst of those that are open. */
export function FindingCount({ view, track }: { view: View; track: Track }) {
  const { findings, reviews } = track;
  // Each step's own findings are on its page.
  const scope = view.id === MAIN && view.state.steps.length > 0 ? ' on the joined change' : '';
  if (findings.length === 0)
    return reviews.length > 0 && <Row name="findings" mark={good('')} title={`No findings${scope}`} />;
  const open = rank(findings.filter(isOpen));
  const counts = findingStatusSchema.options.flatMap((status) => {
    const count = findings.filter((finding) => finding.status === status).length;
    if (count === 0) return [];
    return status === 'note' ? counted(count, 'note') : `${count} ${FINDING_MARKS[status].label.toLowerCase()}`;
  });
  const title = `${counted(findings.length, 'finding')}${scope}: ${counts.join(', ')}`;
  const tone = open.length === 0 ? good : approvalOf(view.state, track).approved ? warn : bad;
  return (
    <Row name={`findings:${track.id}`} mark={tone('')} title={title}>
      {open.length > 0 && (
        <ul class="plain">
          {open.slice(0, FINDINGS_ON_TOP).map(({ id, severity, summary }) => (
            <li key={id} class="with-icon">
              <Icon {...SEVERITY_MARKS[severity]} />
              <Button look="link" onPress={() => showFinding(track.id, id)}>
                <InlineMarkdown text={summary} />
              </Button>
            </li>
          ))}
          {open.length > FINDINGS_ON_TOP && (
            <li>
              <Button look="link" onPress={() => goTo('Findings')}>
                and {open.length - FINDINGS_ON_TOP} more
              </Button>
            </li>
          )}
        </ul>
      )}
    </Row>
  );
}
