import { circumstancesOf } from '../../model/gate-standing.js';
import type { ComponentChildren } from 'preact';
import { speakerOf } from '../../model/remark-words.js';
import { isReviewing } from '../../model/roles.js';
import type { Call, Review, Revision, RunState, Track } from '../../model/state.js';
import { counted, oneLine } from '../../model/words.js';
import { showRange } from '../navigation.js';
import { Button } from '../parts/button.js';
import { bad, Badge, good, muted, warn, type Mark } from '../parts/icon.js';
import { LogButton } from '../parts/log-button.js';
import { Markdown } from '../parts/markdown.js';
import { Row } from '../parts/row.js';
import { Section } from '../parts/section.js';
import { Aside, Code, Commit, Output, Text } from '../parts/text.js';
import { gateRunMark } from '../top/gate-results.js';
import { roundsOf, roundTitle, type Entry, type Round } from './rounds.js';

const REVISIONS: Record<Revision['kind'], string> = {
  given: 'The work under review',
  build: 'Built',
  fix: 'Fixed',
  user: 'Your edits',
  merge: 'Merged',
  regenerated: 'The gates rewrote files',
  unproved: 'Dropped a proof',
};

export function Timeline({ state, track, live }: { state: RunState; track: Track; live: boolean }) {
  const rounds = roundsOf(state, track);
  if (rounds.length === 0) return null;
  const calls = state.calls.filter((call) => call.track === track.id);
  return (
    <Section title="Rounds">
      <ol class="timeline">
        {rounds.map((round) => {
          const title = roundTitle(track, round.number);
          const verdict = verdictOf(round);
          return (
            <li key={round.number} class={verdict?.tone} aria-label={title}>
              <div class="section-head">
                <h3>{title}</h3>
                {verdict && <Badge {...verdict} />}
                {round.entries.some(({ kind }) => kind === 'revision') && (
                  <Button look="link" label={`Diff of ${title}`} onPress={() => showRange(track.id, `${round.number}`)}>
                    Diff
                  </Button>
                )}
              </div>
              <ul>
                {round.entries.map((entry) => (
                  <Row key={entry.seq} name={`entry:${entry.seq}`} {...describe(entry, track, calls, live)} />
                ))}
              </ul>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

function reviewMark({ role, approved }: Review): Mark {
  if (role === 'evaluator') return approved ? good('passed it') : bad('failed it');
  return approved ? good('approved') : bad(role === 'judge' ? 'rejected it' : 'requested changes');
}

function verdictOf({ entries }: Round): Mark | undefined {
  const gates = entries.flatMap((entry) =>
    entry.kind === 'gate' && entry.gate.purpose === 'change' ? entry.gate : [],
  );
  if ([...new Map(gates.map(({ command, passed }) => [command, passed])).values()].includes(false))
    return bad('Gate failed');
  const review = entries.findLast((entry) => entry.kind === 'review')?.review;
  if (!review) return undefined;
  if (review.role === 'judge')
    return review.approved ? good('Approved by the arbiter') : bad('Rejected by the arbiter');
  return review.approved ? good('Approved') : bad('Changes requested');
}

interface Line {
  mark: Mark;
  title: ComponentChildren;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

function describe(entry: Entry, track: Track, calls: Call[], live: boolean): Line {
  const logOf = (matches: (call: Call) => boolean) => {
    const call = calls.findLast((earlier) => earlier.seq < entry.seq && matches(earlier));
    return call && <LogButton call={call} />;
  };
  switch (entry.kind) {
    case 'revision': {
      const { kind, commit, summary } = entry.revision;
      return {
        ...words([REVISIONS[kind], ' ', <Commit id={commit} />], summary),
        mark: muted('', 'git-commit'),
        aside: (kind === 'build' || kind === 'fix') && logOf(({ role }) => !isReviewing(role)),
      };
    }
    case 'review': {
      const { role, by, summary } = entry.review;
      const mark = reviewMark(entry.review);
      const raised = track.findings.filter(({ seq }) => seq === entry.seq).length;
      const sentence = `The ${speakerOf(role)} (${by.join(', ')}) ${mark.label}${raised ? `, with ${counted(raised, 'finding')}` : ''}`;
      return {
        ...words(<Text text={sentence} />, summary),
        mark,
        aside: logOf((call) => call.role === role || call.role === 'challenger'),
      };
    }
    case 'gate': {
      const { name, command, output } = entry.gate;
      const mark = gateRunMark(entry.gate, live);
      return {
        mark,
        title: [`The ${name} gate `, <Code text={command} />, ` ${mark.label}${circumstancesOf(entry.gate)}`],
        children: output !== undefined && <Output text={output} label={`Output of the ${name} gate`} atEnd />,
      };
    }
    case 'failure': {
      const { role, agent, failure = '' } = entry.call;
      return {
        ...words(<Text text={`A call to the ${speakerOf(role)} (${agent}) did not count`} />, failure),
        mark: warn(''),
        aside: <LogButton call={entry.call} />,
      };
    }
  }
}

/** The start of what was said stands in the line, and the line unfolds to all of it. */
function words(title: ComponentChildren, said: string): Omit<Line, 'mark'> {
  const start = oneLine(said, 90);
  return {
    title: (
      <>
        {title}
        <Aside>{start}</Aside>
      </>
    ),
    children: start !== said.trim() && <Markdown text={said} />,
  };
}
