import { join } from 'node:path';
import { editsIn } from '../git/capture.js';
import { nulTerminated } from '../git/git.js';
import type { Worktree } from '../git/worktree.js';
import type { GateStart } from '../model/gate-records.js';
import { gateBaseOf, gatesOf, gateWidthOf, hasPassed, isFlaky, lastResult } from '../model/gates.js';
import type { CodeVersion } from '../model/job.js';
import { gateQuestionId } from '../model/next-move.js';
import type { Gate } from '../model/settings.js';
import { headOf, type Track } from '../model/state.js';
import { listed, short } from '../model/words.js';
import { withLock } from '../store/lock.js';
import { answerOrPause } from './ask.js';
import type { Run } from './run.js';
import { setUp } from './set-up.js';
import { runInWorktree } from './shell.js';

interface Gating {
  track: string;
  version: CodeVersion;
  gates: readonly Gate[];
  purpose: GateStart['purpose'];
}

export function withGateWorktree<Result>(
  run: Run,
  track: string,
  version: CodeVersion,
  work: (worktree: Worktree) => Result | Promise<Result>,
) {
  return run.shared.queues.gates(async () => {
    // One that is being prepared is ready sooner than a new one.
    await run.shared.warmUps.peek(track);
    return run.pool.with('gate', track, async (worktree) => {
      await setUp(run, worktree, version, { dependencies: true });
      return work(worktree);
    });
  });
}

/** Prepares a gate's worktree while an agent thinks. A failure shows again when the gate needs it. */
export function warmGate(run: Run, track: Track): Promise<void> {
  if (gatesOf(run.state, track).length === 0) return Promise.resolve();
  const warm = () => run.pool.with('gate', track.id, (it) => setUp(run, it, headOf(track), { dependencies: true }));
  return run.shared.warmUps.get(track.id, () => run.shared.queues.warmUps(warm).catch(() => undefined));
}

/** Runs gates in order until one fails. A later gate may need what an earlier one built, so they run as a set. */
export async function runGates(run: Run, gating: Gating): Promise<boolean> {
  const { track, version, gates } = gating;
  const allPassed = () => gates.every((gate) => hasPassed(run.state, gate, version.tree));
  if (allPassed()) return true;
  await withGateWorktree(run, track, version, (worktree) =>
    inTurn(run, async () => {
      if (allPassed()) return;
      for (const [index, gate] of gates.entries()) {
        if (index > 0) await undoRewrites(run, worktree, version);
        if (!(await runGate(run, worktree, gate, gating))) break;
      }
    }),
  );
  return allPassed();
}

/** The tests must pass on the tree that lands, not on one that the build has regenerated or reformatted. */
async function undoRewrites(run: Run, worktree: Worktree, version: CodeVersion): Promise<void> {
  const edited = await editsIn(worktree, version);
  if (edited.length === 0) return;
  await worktree.git.run(['checkout-index', '--force', '-z', '--stdin'], { input: nulTerminated(edited) });
  run.notice(`The build gate rewrites ${listed(edited)}. The tests ran on what is committed.`);
}

/** Where the number of gates at once is limited for their own sake, that holds across the repository's runs. */
function inTurn(run: Run, work: () => Promise<void>): Promise<void> {
  const { gateConcurrency, gates } = run.state.settings;
  if (gateConcurrency === undefined && !gates.some(({ source }) => source === 'detected')) return work();
  const turns = Array.from({ length: Math.min(gateWidthOf(run.state.settings), 64) }, (_, turn) =>
    join(run.pool.folder, 'turns', String(turn)),
  );
  return withLock(turns, work, run.signal);
}

async function runGate(
  run: Run,
  worktree: Worktree,
  { name, kind, command }: Gate,
  { track, version, purpose }: Gating,
): Promise<boolean> {
  const id = run.state.gateRuns.length;
  run.record({
    type: 'gate-started',
    gate: { id, track, name, kind, command, purpose, commit: version.commit, tree: version.tree },
  });
  const { failure, output } = await runInWorktree(run, worktree, { shell: command });
  run.record({
    type: 'gate-ended',
    id,
    passed: !failure,
    output: failure ? `${output}\n[The gate ${failure}.]`.trimStart() : output,
  });
  const result = run.state.gateRuns[id];
  if (result && isFlaky(run.state, result))
    run.notice(`The ${name} gate is flaky: it both failed and passed on ${short(version.commit)}.`);
  return !failure;
}

/** Tries a failing detected gate on the base commit; if it fails there too, the user decides whether it counts. */
export async function questionGate(run: Run, track: Track, gate: Gate): Promise<void> {
  const base = gateBaseOf(run.state);
  const all = gatesOf(run.state, track);
  const gates = all.slice(0, all.findIndex(({ name }) => name === gate.name) + 1);
  const tried = gates.some((it) => lastResult(run.state, it, base.tree)?.passed === false);
  if (!tried && (await runGates(run, { track: track.id, version: base, gates, purpose: 'base' }))) return;
  const { choice } = answerOrPause(run, {
    id: gateQuestionId(gate),
    text: `The detected ${gate.name} gate (${gate.command}) fails on the base commit too, before any change.`,
    choices: [
      { id: 'keep', label: 'Keep it: the fixer must make it pass' },
      { id: 'drop', label: 'Drop it: the result will wait for your Accept' },
    ],
    recommended: 'keep',
  });
  if (choice === 'drop') run.record({ type: 'gate-dropped', command: gate.command });
}
