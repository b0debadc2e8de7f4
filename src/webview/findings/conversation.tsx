import { createContext, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { isOpen, type Finding, type Remark } from '../../model/finding.js';
import { deedOf, speakerOf } from '../../model/remark-words.js';
import type { Review } from '../../model/state.js';
import { Highlighted } from '../diff/highlighted.js';
import { bad, good, Icon, muted, warn, type Mark } from '../parts/icon.js';
import { Markdown } from '../parts/markdown.js';
import { Row } from '../parts/row.js';
import { Aside, Code, Output, Text } from '../parts/text.js';

/** The reviews of the track on show, which tell in what role a finding was raised. */
export const Reviews = createContext<Review[]>([]);

const ICONS: Partial<Record<Remark['by'], string>> = {
  fixer: 'wrench',
  'spec-writer': 'edit',
  'plan-writer': 'edit',
  verifier: 'verified',
  validator: 'checklist',
  judge: 'law',
  user: 'account',
  engine: 'gear',
};

const PROOFS: Record<NonNullable<Remark['proofStatus']>, Mark> = {
  reproduced: bad('The proof fails before the fix'),
  fixed: good('The proof passes after the fix'),
  not_reproduced: muted('The proof passes without a fix, so it shows nothing'),
  invalid: warn('The proof could not be used'),
};

/** A finding from the reviewer's first word to the last, each in their own words. */
export function Conversation({ finding, anchor }: { finding: Finding; anchor: string }) {
  const { origin, raisedBy, evidence, impact, recommendation, confidence, proof } = finding;
  const reviewer = useContext(Reviews).find(({ seq }) => seq === finding.seq)?.role ?? 'critic';
  const by = origin === 'reviewer' ? reviewer : origin === 'user' && !finding.feedback ? origin : 'engine';
  const about = [
    origin === 'reviewer' && raisedBy.join(', '),
    finding.feedback !== undefined && `from ${raisedBy.join(', ')} on the pull request`,
    confidence !== undefined && `confidence ${confidence}`,
  ];
  return (
    <ol class="conversation" aria-label="Conversation">
      <Turn by={by} action="raised it" about={[...about, roundNote(finding.round)]}>
        {evidence && <Markdown text={evidence} />}
        {impact && <Part title="Impact" text={impact} />}
        {recommendation && <Part title="Recommendation" text={recommendation} />}
        {proof && (
          <ul class="box">
            <Row
              name={`proof:${anchor}`}
              mark={muted('', 'beaker')}
              title={
                <>
                  Proof <Code text={proof.path} />
                </>
              }
            >
              <Highlighted path={proof.path} text={proof.content} />
            </Row>
          </ul>
        )}
      </Turn>
      {finding.thread.map((remark, index) =>
        remark.proofStatus ? (
          <ProofRun
            key={index}
            name={`proof-run:${anchor}:${index}`}
            mark={PROOFS[remark.proofStatus]}
            text={remark.text}
            startsOpen={isOpen(finding) && remark.proofStatus === 'reproduced'}
          />
        ) : (
          <Reply key={index} remark={remark} />
        ),
      )}
    </ol>
  );
}

const roundNote = (round: number) => round > 0 && `round ${round}`;

/** A proof's output is long, so it starts unfolded only while it shows what is still wrong. */
function ProofRun({ name, mark, text, startsOpen }: { name: string; mark: Mark; text: string; startsOpen: boolean }) {
  return (
    <Row {...{ name, mark, startsOpen }} class={`turn proof ${mark.tone}`} title={<b>{mark.label}</b>}>
      {text && <Output text={text} label={mark.label} />}
    </Row>
  );
}

function Reply({ remark }: { remark: Finding['thread'][number] }) {
  const { by, text, round } = remark;
  return (
    <Turn by={by} action={deedOf(remark)} about={[roundNote(round)]}>
      {text && <Markdown text={text} />}
    </Turn>
  );
}

interface TurnProps {
  by: Remark['by'];
  action: string;
  about: (string | false)[];
  children: ComponentChildren;
}

function Turn({ by, action, about, children }: TurnProps) {
  return (
    <li class="turn">
      <Icon icon={ICONS[by] ?? 'search'} />
      <div class="stack tight">
        <p>
          <b class="role">{speakerOf(by)}</b> <Text text={action} />
          <Aside>{about.filter(Boolean).join(' · ')}</Aside>
        </p>
        {children}
      </div>
    </li>
  );
}

const Part = ({ title, text }: { title: string; text: string }) => (
  <div class="part">
    <span class="muted">{title}</span>
    <Markdown text={text} />
  </div>
);
