import type { Job, CodeVersion } from './job.js';
import type { Gate, Settings } from './settings.js';
import { MAIN, type GateRun, type RunState, type Track } from './state.js';
import { isDocument, isEvaluated } from './track-kinds.js';

/** A review that only reports: it changes nothing, and runs only a gate that was given for this run. */
export const isReportOnly = ({ job, settings }: RunState): boolean => job.workflow === 'review' && !settings.fix;

export const whyUnfixable = (job: Job): string | undefined =>
  job.workflow === 'review' && job.copy
    ? 'That file is ignored by git, or outside the repository, so it can be reviewed but not fixed.'
    : undefined;

/** The commit before any change, on which a failing gate is tried too. */
export const gateBaseOf = ({ job, origin }: RunState): CodeVersion =>
  job.workflow === 'review' && job.target !== 'file' && job.target !== 'plan' ? job.against : origin.base;

export const wasGivenForRun = ({ source }: Gate): boolean => source === 'flag';

/** The gates that a track's tree must pass, in the order in which they run. */
export function gatesOf(state: RunState, track: Pick<Track, 'id' | 'kind'>): Gate[] {
  if (isDocument(track)) return [];
  const { gates, stepTestCmd } = state.settings;
  const source = state.flags.stepTestCmd === undefined ? 'configuration' : 'flag';
  const isPlanStep = track.id !== MAIN && !isEvaluated(track);
  const wanted: Gate[] =
    stepTestCmd && isPlanStep
      ? [...gates.filter(({ kind }) => kind !== 'test'), { name: 'test', kind: 'test', command: stepTestCmd, source }]
      : gates;
  return wanted.filter(
    (gate) => !state.droppedGates.includes(gate.command) && (!isReportOnly(state) || wasGivenForRun(gate)),
  );
}

/** A detected suite may share ports or a database with itself, so by default one runs at a time. */
export const gateWidthOf = ({ gateConcurrency, gates, concurrency }: Settings): number =>
  gateConcurrency ?? (gates.some(({ source }) => source === 'detected') ? 1 : concurrency);

const resultsOf = (state: RunState, command: string, tree: string): GateRun[] =>
  state.gateRuns.filter((run) => run.tree === tree && run.command === command && run.passed !== undefined);

export const lastResult = (state: RunState, { command }: Pick<Gate, 'command'>, tree: string): GateRun | undefined =>
  resultsOf(state, command, tree).at(-1);

export const hasPassed = (state: RunState, gate: Gate, tree: string): boolean =>
  lastResult(state, gate, tree)?.passed === true;

export const failuresOn = (state: RunState, gates: readonly Gate[], tree: string): GateRun[] =>
  gates.flatMap((gate) => lastResult(state, gate, tree) ?? []).filter(({ passed }) => !passed);

/** It both failed and passed on one tree. */
export const isFlaky = (state: RunState, { command, tree }: GateRun): boolean =>
  new Set(resultsOf(state, command, tree).map(({ passed }) => passed)).size > 1;
