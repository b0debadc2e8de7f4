import { describeStanding, standingsOf, type GateStanding } from '../../model/gate-standing.js';
import { headOf, type GateRun, type RunState, type Track } from '../../model/state.js';
import { bad, busy, good, muted, warn, type Mark } from '../parts/icon.js';

export interface GateResult {
  name: string;
  command: string;
  mark: Mark;
  /** Of the whole gate on the track's newest tree, oldest first. */
  runs: GateRun[];
}

const MARKS: Record<GateStanding['status'], (label: string) => Mark> = {
  passed: good,
  flaky: warn,
  allowed: warn,
  failed: bad,
  unrun: muted,
  dropped: warn,
};

export function gateRunMark({ passed, endedAt }: GateRun, live: boolean): Mark {
  if (passed !== undefined) return passed ? good('passed') : bad('failed');
  return endedAt === undefined && live ? busy('is running') : muted('was cut short', 'debug-stop');
}

/** How each gate stands on the newest tree of a track. A result for any other tree does not show here. */
export function gateResults(state: RunState, track: Track, live: boolean): GateResult[] {
  const { tree } = headOf(track);
  return standingsOf(state, track).map((standing) => {
    const { name, command } = standing.gate;
    const runs = state.gateRuns.filter((run) => run.tree === tree && run.command === command && !run.only);
    const last = runs.at(-1);
    const isUnderWay = last !== undefined && (last.endedAt === undefined || standing.status === 'unrun');
    const mark = isUnderWay ? gateRunMark(last, live) : MARKS[standing.status](describeStanding(standing));
    return { name, command, runs, mark };
  });
}
