// How each gate stands, in the words that every front end and report uses.
import { gatesOf, hasPassed, isFlaky, lastResult } from './gates.js';
import type { Gate } from './settings.js';
import { headOf, type GateRun, type RunState, type Track } from './state.js';
import { describeCounts, labelOf, type Test } from './test-results.js';
import { counted, listed, oneLine } from './words.js';

export interface GateStanding {
  gate: Gate;
  /** The last whole run on the track's newest tree. */
  result?: GateRun;
  /** `allowed`: only tests fail that failed before the change, and the user has let them. */
  status: 'passed' | 'flaky' | 'allowed' | 'failed' | 'unrun' | 'dropped';
}

const WORDS: Record<GateStanding['status'], string> = {
  passed: 'passed',
  flaky: 'is flaky: it failed, then passed',
  allowed: 'passed but for tests that failed before',
  failed: 'failed',
  unrun: 'has not run',
  dropped: 'was dropped, and checks nothing',
};

export function standingsOf(state: RunState, track: Track): GateStanding[] {
  const { tree } = headOf(track);
  const dropped = state.settings.gates.filter(({ command }) => state.droppedGates.includes(command));
  const standings = gatesOf(state, track).map((gate): GateStanding => {
    const result = lastResult(state, gate, tree);
    if (!result) return { gate, status: 'unrun' };
    if (!hasPassed(state, gate, tree)) return { gate, result, status: 'failed' };
    return { gate, result, status: !result.passed ? 'allowed' : isFlaky(state, result) ? 'flaky' : 'passed' };
  });
  return [...standings, ...dropped.map((gate): GateStanding => ({ gate, status: 'dropped' }))];
}

/** "failed (12 tests passed, 1 failed)" */
export function describeStanding({ status, result }: GateStanding): string {
  return `${WORDS[status]}${result?.tests ? ` (${describeCounts(result.tests)})` : ''}`;
}

export const failedTestsOf = ({ result }: GateStanding): Test[] => result?.tests?.failures ?? [];

/** "test/cart.test.js:12 cart > sums" */
export const describeTest = (test: Pick<Test, 'name' | 'file' | 'line'>): string =>
  test.file === undefined || test.line === undefined ? labelOf(test) : `${test.file}:${test.line} ${test.name}`.trim();

/** The end of a verdict's sentence: which gates passed, and which tests still fail. */
export function describePasses(state: RunState, track: Track): string {
  const standings = standingsOf(state, track).filter(({ status }) => status !== 'dropped');
  if (standings.length === 0) return 'no gate was run';
  const names = standings
    .map(({ gate }) => gate.name)
    .join(', ')
    .replace(/, (?!.*, )/, ' and ');
  const failing = standings.flatMap(failedTestsOf).map(labelOf);
  const except =
    failing.length > 0 ? `, but for ${counted(failing.length, 'test')} that failed before: ${listed(failing, 5)}` : '';
  return `the ${names} gate${standings.length > 1 ? 's' : ''} passed${except}`;
}

const PURPOSES = { change: '', base: ' on the base commit', landing: ' on what would land', proof: ' with a proof' };

/** What sets a run of a gate apart from the plain one on the change. Empty, or words that begin with a space. */
export function circumstancesOf({ purpose, only, alone, recalled }: GateRun): string {
  const files = only ? ` for ${oneLine(listed(only, 2), 80)}` : '';
  return `${PURPOSES[purpose]}${files}${alone ? ' on a second try' : ''}${recalled ? ' in an earlier run' : ''}`;
}
