import { groupSchema, HEADINGS } from '../../model/morning.js';
import type { MorningRequest, MorningView } from '../../model/morning-messages.js';
import { describeUsage, sumUsage } from '../../model/usage.js';
import { Button } from '../parts/button.js';
import { Section } from '../parts/section.js';
import { RunRow } from './run-row.js';

interface Props {
  view: MorningView;
  ask: (request: MorningRequest) => void;
}

export function Morning({ view: { rows, aboutQueue, isPaused }, ask }: Props) {
  const cost = describeUsage(sumUsage(rows.map(({ usage }) => usage)));
  const hasEnded = rows.some(({ status }) => status !== 'queued' && status !== 'running');
  return (
    <>
      <h1>Queue and summary</h1>
      <div class="buttons" role="group" aria-label="The queue">
        <Button icon="add" onPress={() => ask({ type: 'add' })}>
          Add to the queue
        </Button>
        <Button icon={isPaused ? 'play' : 'debug-pause'} onPress={() => ask({ type: isPaused ? 'resume' : 'pause' })}>
          {isPaused ? 'Resume the queue' : 'Pause the queue'}
        </Button>
        <Button icon="credit-card" onPress={() => ask({ type: 'budget' })}>
          Set a budget
        </Button>
        {hasEnded && (
          <Button
            icon="check-all"
            hint="Take the runs that have ended off this page"
            onPress={() => ask({ type: 'seen' })}
          >
            Mark as seen
          </Button>
        )}
      </div>
      <p class="muted" role="status">
        {[...aboutQueue, cost && `These runs have used ${cost}.`].filter(Boolean).join(' ')}
      </p>
      {rows.length === 0 && <p>Nothing has run since the last summary, and the queue is empty.</p>}
      {groupSchema.options.map((group) => {
        const members = rows.filter((row) => row.group === group);
        if (members.length === 0) return null;
        return (
          <Section key={group} title={HEADINGS[group]} aside={<span class="muted">{members.length}</span>}>
            <ul class="box">
              {members.map((row, index) => (
                <RunRow key={row.id} row={row} place={index + 1} places={members.length} ask={ask} />
              ))}
            </ul>
          </Section>
        );
      })}
    </>
  );
}
