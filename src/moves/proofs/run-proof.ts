// A proof is a test that a reviewer wrote. The engine runs it with the project's own gate, never with a reviewer's command.
import { gatesOf, hasPassed, lastResult, withEarlier } from '../../model/gates.js';
import type { CodeVersion } from '../../model/job.js';
import type { Gate } from '../../model/settings.js';
import type { Track } from '../../model/state.js';
import { failedToLoad, resultAmong, type ProofRun } from '../../project/proof.js';
import { lineToRunners } from '../../project/results/line.js';
import { runGates } from '../gates/run-gates.js';
import { runSet } from '../gates/run-set.js';
import { testsOn } from '../gates/stored.js';
import type { Run } from '../run.js';

export const testGatesOf = (run: Run, track: Track): Gate[] =>
  gatesOf(run.state, track).filter(({ kind }) => kind === 'test');

/** The test gates that can run just one file, each with the line that does. */
export async function narrowableGates(run: Run, track: Track, tree: string): Promise<{ gate: Gate; line: string }[]> {
  const found = testGatesOf(run, track).map(async (gate) => {
    const wasHooked = run.state.gateRuns.some(({ command, hooked }) => command === gate.command && hooked);
    const line =
      (await lineToRunners(gate.command, run.repository.reader(tree))) ?? (wasHooked ? gate.command : undefined);
    return line === undefined ? [] : [{ gate, line }];
  });
  return (await Promise.all(found)).flat();
}

/** Runs just the proof's file. Undefined if no runner that can be narrowed reaches it. */
export async function runAlone(
  run: Run,
  track: Track,
  version: CodeVersion,
  path: string,
): Promise<ProofRun | undefined> {
  for (const { gate, line } of await narrowableGates(run, track, version.tree)) {
    const gates = withEarlier([gate], gatesOf(run.state, track));
    const set = { track: track.id, version, gates, purpose: 'proof', signal: run.signal } as const;
    const executed = await runSet(run, { ...set, narrowed: { only: [path], line } });
    if (!executed) return { result: 'broken', output: failedOutput(run, gates, version) };
    const found = resultAmong(executed.tests ?? [], path, executed.end.output);
    if (found) return found;
  }
  return undefined;
}

/** Runs the test gates in full, unless they have run on this tree. Their failure is taken for the proof's. */
export async function runWithSuite(run: Run, track: Track, version: CodeVersion, path: string): Promise<ProofRun> {
  const testGates = testGatesOf(run, track);
  const gates = withEarlier(testGates, gatesOf(run.state, track));
  if (!gates.some((gate) => lastResult(run.state, gate, version.tree)))
    await runSet(run, { track: track.id, version, gates, purpose: 'proof', signal: run.signal });
  const output = failedOutput(run, gates, version);
  const tests = testGates.flatMap((gate) => testsOn(run, gate, version.tree) ?? []);
  const listed = resultAmong(tests, path, output);
  if (listed) return listed;
  if (gates.every((gate) => hasPassed(run.state, gate, version.tree))) return { result: 'passes', output };
  const isBuilt = testGates.some((gate) => lastResult(run.state, gate, version.tree)?.passed === false);
  return { result: isBuilt && !failedToLoad(output, path) ? 'fails' : 'broken', output };
}

const failedOutput = (run: Run, gates: readonly Gate[], { tree }: CodeVersion): string =>
  gates.map((gate) => lastResult(run.state, gate, tree)).find((it) => it?.passed === false)?.output ?? '';

/** Whether the test gates pass on a commit that lacks the proof, which an unknown runner's failure must be set against. */
export function passesWithout(run: Run, track: Track, version: CodeVersion): Promise<boolean> {
  const gates = withEarlier(testGatesOf(run, track), gatesOf(run.state, track));
  return runGates(run, { track: track.id, version, gates, purpose: 'change', since: 0 });
}
