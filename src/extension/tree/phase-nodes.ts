// A track's agent calls and gates, in the order in which they began.
import { circumstancesOf } from '../../model/gate-standing.js';
import { describeCounts } from '../../model/test-results.js';
import { speakerOf } from '../../model/remark-words.js';
import type { Call, GateRun } from '../../model/state.js';
import { PHASES } from '../../model/summary.js';
import { clock } from '../../model/words.js';
import { iconOf, type Look } from '../appearance.js';
import { keyOf } from '../run-ref.js';
import { row, type Node } from './node.js';
import type { RunView } from './track-nodes.js';

export function phaseNodes(view: RunView, track: string): Node[] {
  return [...view.state.calls, ...view.state.gateRuns]
    .filter((phase) => phase.track === track)
    .sort((a, b) => a.seq - b.seq)
    .map((phase) => ('role' in phase ? callNode(view, phase) : gateNode(view, phase)));
}

function stateOf({ summary }: RunView, { at, endedAt }: Call | GateRun, passed?: boolean): [Look, string, string] {
  if (endedAt === undefined && summary.status === 'running') return ['running', 'running', ''];
  if (endedAt === undefined || passed === undefined) return ['stopped', 'cut short', ''];
  return [passed ? 'done' : 'rejected', passed ? 'done' : 'failed', clock(endedAt - at)];
}

function callNode(view: RunView, call: Call): Node {
  const target = { run: view.run, call: call.id };
  const [look, spoken, time] = stateOf(view, call, call.failure === undefined);
  const node: Node = {
    ...target,
    item: () =>
      row({
        id: `${keyOf(view.run)}\ncall ${call.id}`,
        label: PHASES[call.role] + (call.round > 0 ? ` ${call.round}` : ''),
        description: (look === 'running' && call.activity.at(-1)) || [call.agent, time].filter(Boolean).join(' · '),
        tooltip: call.failure ?? `Open the ${speakerOf(call.role)}'s log`,
        spoken,
        icon: iconOf(look),
        click: ['openLog', target],
      }),
  };
  if (look === 'running') view.live.set(call.id, node);
  return node;
}

function gateNode(view: RunView, gate: GateRun): Node {
  const [look, spoken, time] = stateOf(view, gate, gate.passed);
  return {
    item: () =>
      row({
        id: `${keyOf(view.run)}\ngate ${gate.id}`,
        label: `${gate.name} gate${circumstancesOf(gate)}`,
        description: [gate.tests && describeCounts(gate.tests), gate.command, time].filter(Boolean).join(' · '),
        tooltip: gate.passed === false ? gate.output?.slice(-1500) : gate.command,
        spoken,
        icon: iconOf(look),
        click: ['showRun', { run: view.run, track: gate.track }],
      }),
  };
}
