// Runs gates on a tree until each has passed, or has failed in a way that another try would only repeat.
import { failureIn, isConfirmed, unconfirmedIn, unrunIn, type Trial } from '../../model/gate-work.js';
import { hasPassed, newFailuresIn, withEarlier } from '../../model/gates.js';
import type { Gate } from '../../model/settings.js';
import type { GateRun } from '../../model/state.js';
import { labelOf, summarize } from '../../model/test-results.js';
import { listed, short } from '../../model/words.js';
import { lineToRunners } from '../../project/results/line.js';
import type { Run } from '../run.js';
import { recordStart, runSet, type GateSet } from './run-set.js';
import { earlierPass } from './stored.js';

type Gating = Omit<GateSet, 'signal' | 'alone' | 'isDue' | 'narrowed'> & {
  signal?: AbortSignal;
  /** Failures from before this place in the journal are tried afresh. By default, all are. */
  since?: number;
};

/** Whether all the gates pass. */
export async function runGates(run: Run, { signal = run.signal, since = run.state.seq, ...gating }: Gating) {
  const set = { ...gating, signal };
  const { gates, version, purpose } = set;
  const trial: Trial = { gates, tree: version.tree, since };
  if (purpose === 'base') recallPasses(run, set, unrunIn(run.state, trial));

  const isDue = () => unrunIn(run.state, trial).length > 0;
  // After the first go everything runs alone, so that each further failure is final.
  for (let alone = false; ; alone = true) {
    const [failed] = alone ? unconfirmedIn(run.state, trial) : [];
    const unrun = unrunIn(run.state, trial);
    if (failed) await tryAgain(run, { ...set, alone }, trial, failed);
    else if (unrun.length > 0)
      await runSet(run, { ...set, isDue, alone: alone || undefined, gates: withEarlier(unrun, gates) });
    else if (alone) return gates.every((gate) => hasPassed(run.state, gate, version.tree));
  }
}

function recallPasses(run: Run, set: GateSet, gates: readonly Gate[]): void {
  const passes = gates.map((gate) => ({ gate, pass: earlierPass(run, gate, set.version.tree) }));
  // What one gate rewrites may be noted with another's result, so they are recalled all or none.
  if (!passes.every(({ pass }) => pass)) return;
  for (const { gate, pass } of passes) {
    const tests = pass?.tests && summarize(pass.tests);
    run.record({
      type: 'gate-ended',
      id: recordStart(run, set, gate),
      passed: true,
      output: '',
      tests,
      recalled: true,
    });
  }
}

/** Its failed tests by themselves, which is quick. If they pass that way, the whole gate. */
async function tryAgain(run: Run, set: GateSet, trial: Trial, gate: Gate): Promise<void> {
  const failure = failureIn(run.state, trial, gate);
  if (!failure) return;
  const gates = withEarlier([gate], set.gates);
  // On the base, only the whole gate shows which tests the user could let go on failing.
  const narrowed = set.purpose === 'base' ? undefined : await narrowedTo(run, gate, failure);
  if (narrowed) await runSet(run, { ...set, gates, narrowed });
  if (isConfirmed(run.state, failure)) return;

  const isDue = () => failureIn(run.state, trial, gate) === failure;
  const result = await runSet(run, { ...set, gates, isDue });
  if (!result || !hasPassed(run.state, gate, trial.tree)) return;
  const names = newFailuresIn(run.state, failure).map(labelOf);
  const which = names.length > 0 ? ` It was ${listed(names, 5)}.` : '';
  run.notice(`The ${gate.name} gate is flaky: it both failed and passed on ${short(set.version.commit)}.${which}`);
}

async function narrowedTo(run: Run, gate: Gate, failure: GateRun): Promise<GateSet['narrowed']> {
  const only = [...new Set(newFailuresIn(run.state, failure).flatMap(({ file }) => file ?? []))];
  const line = only.length > 0 ? await lineToRunners(gate.command, run.repository.reader(failure.tree)) : undefined;
  return line === undefined ? undefined : { only, line };
}
