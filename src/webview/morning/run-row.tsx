import type { MorningRequest, MorningView } from '../../model/morning-messages.js';
import { describeUsage } from '../../model/usage.js';
import { STATUSES } from '../marks.js';
import { Button } from '../parts/button.js';
import { Icon } from '../parts/icon.js';

interface Props {
  row: MorningView['rows'][number];
  /** Its place in its group, from 1, and how many there are. */
  place: number;
  places: number;
  ask: (request: MorningRequest) => void;
}

export function RunRow(props: Props) {
  const { row, ask } = props;
  const { id, title, status, why, assumptions, button } = row;
  const { icon, tone } = STATUSES[status];
  return (
    <li class="row run-row" aria-label={title}>
      <Icon icon={icon} tone={tone} />
      <div class="run-text">
        <p>
          <Button look="link" hint={`Show the run ${id}`} onPress={() => ask({ type: 'show', id })}>
            {title}
          </Button>{' '}
          <span class="muted">{describeUsage(row.usage)}</span>
        </p>
        {status !== 'queued' && <p class="why">{why}</p>}
        {assumptions.map((assumption) => (
          <p key={assumption} class="muted">
            Assumed: {assumption}
          </p>
        ))}
      </div>
      {status === 'queued' && <Arrange {...props} />}
      {button && (
        <Button look="primary" onPress={() => ask({ type: 'act', id })}>
          {button}
        </Button>
      )}
    </li>
  );
}

function Arrange({ row: { id }, place, places, ask }: Props) {
  const moveTo = (to: number) => () => ask({ type: 'move', id, place: to });
  return (
    <div class="buttons">
      <Button look="quiet" icon="arrow-up" label="Move up" disabled={place === 1} onPress={moveTo(place - 1)} />
      <Button
        look="quiet"
        icon="arrow-down"
        label="Move down"
        disabled={place === places}
        onPress={moveTo(place + 1)}
      />
      <Button look="quiet" icon="close" label="Remove from the queue" onPress={() => ask({ type: 'remove', id })} />
    </div>
  );
}
