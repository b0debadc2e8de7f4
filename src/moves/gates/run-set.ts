// Runs some gates in one worktree, side by side where they do not need one another, and records what they find.
import type { GateStart } from '../../model/gate-records.js';
import { gateBaseOf, hasPassed, lastResult, needsOf, earlierThan } from '../../model/gates.js';
import type { Gate } from '../../model/settings.js';
import type { RunState } from '../../model/state.js';
import { allFinished, type Run } from '../run.js';
import { execute, type Executed } from './execute.js';
import { Rewrites } from './rewrites.js';
import { keepResult } from './stored.js';
import { inTurn, type Visit } from './workplace.js';

export interface GateSet extends Visit {
  /** Each after those that it waits for. */
  gates: readonly Gate[];
  purpose: GateStart['purpose'];
  /** Asked once it has its turn, since another track may have run the same gates on the same tree meanwhile. */
  isDue?: () => boolean;
  /** The last gate is to run just these files, by this line. */
  narrowed?: { only: string[]; line: string };
}

/** Gives what the last gate found, unless a gate that it needs failed. */
export function runSet(run: Run, set: GateSet): Promise<Executed | undefined> {
  return inTurn(run, set, async (worktree, setUpFailure) => {
    if (set.isDue?.() === false) return undefined;
    const results = new Map<Gate, Promise<Executed | undefined>>();
    const running = new Set<Gate>();
    const rewrites = new Rewrites(worktree, set.version);

    async function runGate(gate: Gate): Promise<Executed | undefined> {
      await allFinished(earlierThan(gate, set.gates).map(async (earlier) => results.get(earlier)));
      if (!needsOf(gate, set.gates).every((need) => hasPassed(run.state, need, set.version.tree))) return undefined;
      const narrowed = gate === set.gates.at(-1) ? set.narrowed : undefined;
      const keepGoing = !narrowed && failsTestsOnBase(run.state, gate);
      const id = recordStart(run, set, gate, { only: narrowed?.only, keepGoing: keepGoing || undefined });
      running.add(gate);
      try {
        const executed =
          setUpFailure === undefined
            ? await execute(run, worktree, { gate, tree: set.version.tree, signal: set.signal, keepGoing, ...narrowed })
            : notSetUp(setUpFailure);
        running.delete(gate);
        // The tests must pass on what is committed. And while another gate runs, a file may be half written.
        if (gate.kind === 'build') await rewrites.noteAndUndo();
        else if (running.size === 0 && !set.narrowed) await rewrites.note();
        const rewrote = rewrites.soFar;
        if (!narrowed) keepResult(run, gate, set.version.tree, { ...executed, end: { ...executed.end, rewrote } });
        run.record({ type: 'gate-ended', id, ...executed.end, rewrote });
        return executed;
      } catch (error) {
        run.record({ type: 'gate-stopped', id });
        throw error;
      }
    }

    for (const gate of set.gates) results.set(gate, runGate(gate));
    return (await allFinished([...results.values()])).at(-1);
  });
}

export function recordStart(
  run: Run,
  { track, version, purpose, alone }: Pick<GateSet, 'track' | 'version' | 'purpose' | 'alone'>,
  { name, kind, command }: Gate,
  how?: Pick<GateStart, 'only' | 'keepGoing'>,
): number {
  const id = run.state.gateRuns.length;
  const { commit, tree } = version;
  run.record({ type: 'gate-started', gate: { id, track, name, kind, command, purpose, commit, tree, alone, ...how } });
  return id;
}

/** The user may let those tests go on failing, and then the rest of the gate must have had its say. */
const failsTestsOnBase = (state: RunState, gate: Gate): boolean =>
  gate.source !== 'flag' && Boolean(lastResult(state, gate, gateBaseOf(state).tree)?.tests?.failed);

const notSetUp = (output: string): Executed => ({
  end: { passed: false, output: `${output}\n[The dependencies could not be installed.]`, fault: { kind: 'set-up' } },
});
