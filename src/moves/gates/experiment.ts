// Runs tests on a tree that is no version of the work, to see which fail there. Nothing of it is recorded.
import { gatesOf, lastResult, withEarlier } from '../../model/gates.js';
import type { Gate } from '../../model/settings.js';
import { headOf, type Track } from '../../model/state.js';
import { labelOf, unmatched, type Test } from '../../model/test-results.js';
import { AwakeTimer } from '../../process/awake.js';
import { lineToRunners } from '../../project/results/line.js';
import type { Run } from '../run.js';
import { execute } from './execute.js';
import { testsOn } from './stored.js';
import { inTurn } from './workplace.js';

/** Code with a part missing may never end. It gets this long, and some times what the whole gate took. */
const PATIENCE_MS = 30_000;
const PATIENCE_FACTOR = 3;

interface Experiment {
  tree: string;
  /** Just these files; otherwise every test. */
  only?: string[];
  signal: AbortSignal;
  idle?: boolean;
}

interface Suite {
  gate: Gate;
  tests: Test[];
}

/** The tests that pass on the track's newest tree, by the gate that runs them. */
export function passingTests(run: Run, track: Track, only?: readonly string[]): Suite[] {
  const isWanted = ({ status, file = '' }: Test) => status === 'passed' && (only?.includes(file) ?? true);
  return gatesOf(run.state, track)
    .map((gate) => ({ gate, tests: testsOn(run, gate, headOf(track).tree)?.filter(isWanted) ?? [] }))
    .filter(({ tests }) => tests.length > 0);
}

/** Those of a suite's passing tests that do not pass on the experiment's tree. */
export async function testsLost(
  run: Run,
  track: Track,
  { gate, tests }: Suite,
  experiment: Experiment,
): Promise<Test[]> {
  const there = await testsIn(run, track, gate, experiment);
  const passed = there.filter(({ status }) => status === 'passed');
  // One that passes in its place is the same test under another name, such as one with the time in it.
  return unmatched(unmatched(tests, passed, labelOf), unmatched(passed, tests, labelOf), ({ file = '' }) => file);
}

/** None, if the tree does not build or its tests do not end. */
async function testsIn(run: Run, track: Track, gate: Gate, experiment: Experiment): Promise<Test[]> {
  const { tree, only, signal } = experiment;
  const head = headOf(track);
  const gates = withEarlier([gate], gatesOf(run.state, track));
  const version = await run.repository.commit(tree, [head.commit], 'Test the tests');
  const line = await lineToRunners(gate.command, run.repository.reader(tree));
  const took = gates
    .flatMap((it) => lastResult(run.state, it, head.tree) ?? [])
    .map(({ at, endedAt = at }) => endedAt - at);

  return inTurn(run, { ...experiment, track: track.id, version }, async (worktree, setUpFailure) => {
    if (setUpFailure !== undefined) return [];
    const patience = new AbortController();
    const timer = new AwakeTimer(PATIENCE_MS + PATIENCE_FACTOR * took.reduce((sum, ms) => sum + ms, 0), () =>
      patience.abort(),
    );
    const execution = { tree, signal: AbortSignal.any([signal, patience.signal]) };
    try {
      // A compiler that objects may still have written what the tests need.
      for (const earlier of gates.slice(0, -1)) await execute(run, worktree, { ...execution, gate: earlier });
      return (await execute(run, worktree, { ...execution, gate, line, only, keepGoing: true })).tests ?? [];
    } catch (error) {
      if (signal.aborted || !patience.signal.aborted) throw error;
      return [];
    } finally {
      timer.cancel();
    }
  });
}
