import { MAIN, type Call } from '../../model/state.js';
import { PHASES } from '../../model/summary.js';
import { describeUsage, sumUsage } from '../../model/usage.js';
import { clock, counted } from '../../model/words.js';
import { muted } from '../parts/icon.js';
import { LogButton } from '../parts/log-button.js';
import { Row } from '../parts/row.js';
import { Aside, Text } from '../parts/text.js';
import type { View } from '../view.js';

const usageOf = (calls: Call[]) => describeUsage(sumUsage(calls.map(({ usage }) => usage)));
const timeOf = (calls: Call[]) => clock(calls.reduce((sum, { at, endedAt = at }) => sum + endedAt - at, 0));

export function Cost({ view: { state, id } }: { view: View }) {
  const calls = state.calls.filter(({ track }) => id === MAIN || track === id);
  if (calls.length === 0) return null;
  const usage = usageOf(calls);
  const silent = calls.filter((call) => call.endedAt !== undefined && !usageOf([call])).length;
  const title = (
    <>
      Cost: {usage && `${usage} in `}
      {counted(calls.length, 'agent call')}
      <Aside>{silent > 0 && (usage ? `${silent} reported no usage` : 'no usage was reported')}</Aside>
    </>
  );
  return (
    <Row name={`cost:${id}`} mark={muted('', 'dashboard')} title={title}>
      <CostTable calls={calls} track={id} />
    </Row>
  );
}

function CostTable({ calls, track }: { calls: Call[]; track: string }) {
  const phases = [...new Set(calls.map(({ role }) => PHASES[role]))];
  return (
    <table class="cost" aria-label="Cost by phase and call">
      <thead>
        <tr>
          <th scope="col">Phase and call</th>
          <th scope="col">Time</th>
          <th scope="col">Usage</th>
          <td />
        </tr>
      </thead>
      {phases.map((phase) => {
        const own = calls.filter(({ role }) => PHASES[role] === phase);
        return (
          <tbody key={phase}>
            <tr class="strong">
              <th scope="rowgroup" class="role">
                {phase}
              </th>
              <td>{timeOf(own)}</td>
              <td>{usageOf(own)}</td>
              <td />
            </tr>
            {own.map((call) => (
              <tr key={call.id}>
                <td>
                  <Text text={describeCall(call, track)} />
                </td>
                <td>{call.endedAt === undefined ? 'running' : timeOf([call])}</td>
                <td>{usageOf([call])}</td>
                <td>
                  <LogButton call={call} />
                </td>
              </tr>
            ))}
          </tbody>
        );
      })}
    </table>
  );
}

function describeCall({ agent, track, round, providerChoice, failure }: Call, shown: string): string {
  const notes = [track !== shown && track, round > 0 && `round ${round}`, providerChoice?.fallback && 'fallback'];
  return [agent, ...notes, failure !== undefined && 'failed'].filter(Boolean).join(', ');
}
