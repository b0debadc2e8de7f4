import type { Job, CodeVersion } from './job.js';
import type { Gate, Settings } from './settings.js';
import { MAIN, type GateRun, type RunState, type Track } from './state.js';
import { labelOf, withoutKeys, type Test } from './test-results.js';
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

/** The gates that must pass before this one can run. Unless it says which, a test or a build needs the builds. */
export function needsOf(gate: Gate, all: readonly Gate[]): Gate[] {
  return gate.needs || gate.kind !== 'check' ? earlierThan(gate, all) : [];
}

/** The gates that this one waits for: those that it needs, and the builds, whose output a check may read. */
export function earlierThan({ name, needs }: Gate, all: readonly Gate[]): Gate[] {
  const before = all.slice(
    0,
    all.findIndex((it) => it.name === name),
  );
  return before.filter((it) => (needs ? needs.includes(it.name) : it.kind === 'build'));
}

/** The chosen gates, each after those that it waits for. */
export function withEarlier(chosen: readonly Gate[], all: readonly Gate[]): Gate[] {
  const chainOf = (gate: Gate): Gate[] => [...earlierThan(gate, all).flatMap(chainOf), gate];
  return [...new Map(chosen.flatMap(chainOf).map((gate) => [gate.name, gate])).values()];
}

/** Runs of the whole gate that came to an end. */
const resultsOf = (state: RunState, command: string, tree: string): GateRun[] =>
  state.gateRuns.filter((run) => run.tree === tree && run.command === command && run.passed !== undefined && !run.only);

export const lastResult = (state: RunState, { command }: Pick<Gate, 'command'>, tree: string): GateRun | undefined =>
  resultsOf(state, command, tree).at(-1);

/** The failed tests of a run, less those that the user lets go on failing. */
export function newFailuresIn({ allowedFailures }: RunState, { command, tests }: GateRun): Test[] {
  const allowed = Object.hasOwn(allowedFailures, command) ? (allowedFailures[command] ?? []) : [];
  return withoutKeys(tests?.failures ?? [], allowed, labelOf);
}

const countsAsPass = (state: RunState, run: GateRun): boolean =>
  run.passed === true || (run.onlyTestsFailed === true && newFailuresIn(state, run).length === 0);

/** Nothing excuses a gate that a flag gave, since it may be the task's own yardstick. */
export function hasPassed(state: RunState, gate: Gate, tree: string): boolean {
  const result = lastResult(state, gate, tree);
  return result !== undefined && (wasGivenForRun(gate) ? result.passed === true : countsAsPass(state, result));
}

export const failuresOn = (state: RunState, gates: readonly Gate[], tree: string): GateRun[] =>
  gates.filter((gate) => !hasPassed(state, gate, tree)).flatMap((gate) => lastResult(state, gate, tree) ?? []);

/** It both failed and passed on one tree, with nothing changed in between. */
export function isFlaky(state: RunState, { command, tree, seq }: GateRun): boolean {
  const isAlike = (run: GateRun) => !run.fault && run.seq > state.gatesRenewed === seq > state.gatesRenewed;
  const results = resultsOf(state, command, tree).filter(isAlike);
  return new Set(results.map((run) => countsAsPass(state, run))).size > 1;
}
