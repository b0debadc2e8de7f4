// Challenge, revise, verify, until settled: the one loop behind code, reviews, documents and deliverables.
import { gatesOf, isReportOnly } from '../model/gates.js';
import { nextMove, type Move } from '../model/next-move.js';
import type { Outcome } from '../model/outcome.js';
import { headOf, type Track } from '../model/state.js';
import { build, fix } from '../moves/author.js';
import { syncBranch } from '../moves/branch.js';
import { critique } from '../moves/critique.js';
import { questionGate, runGates, warmGate } from '../moves/gate.js';
import { recentSubjects } from '../moves/landing/message.js';
import { dropProofs, prove } from '../moves/proof.js';
import { allFinished, type Run } from '../moves/run.js';
import { signOff, validate } from '../moves/validate.js';
import { arbitrate, evaluate, verify } from '../moves/verify.js';

export async function converge(run: Run, track: Track): Promise<Outcome> {
  const sync = async (options?: { withUncommitted: boolean }) => {
    if (!isReportOnly(run.state)) await syncBranch(run, track, options);
  };
  if (track.branch in run.state.published) await sync({ withUncommitted: true });

  while (!track.outcome) {
    run.signal.throwIfAborted();
    const move = nextMove(run.state, track);
    if (move.do === 'end') run.record({ type: 'settled', track: track.id, outcome: move.outcome });
    // The branch follows beside the work, except while an agent edits on top of a head that the user's commits might move.
    else
      await allFinished([perform(run, track, move), move.do === 'check' || move.do === 'build' ? sync() : undefined]);
  }
  run.pool.leave(track.id);
  const { outcome, revisions } = track;
  const known = revisions.length;
  await sync();
  return revisions.length > known ? converge(run, track) : outcome;
}

async function perform(run: Run, track: Track, move: Exclude<Move, { do: 'end' }>): Promise<void> {
  switch (move.do) {
    case 'build':
      return build(run, track, () => void Promise.all([warmGate(run, track), recentSubjects(run)]));
    case 'check': {
      const gating = {
        track: track.id,
        version: headOf(track),
        gates: gatesOf(run.state, track),
        purpose: 'change',
      } as const;
      const gated = move.gates ? runGates(run, gating) : Promise.resolve();
      await allFinished<unknown>([
        gated,
        move.review && { critique, verify, evaluate }[move.review](run, track, gated),
      ]);
      return;
    }
    case 'question-gate':
      return questionGate(run, track, move.gate);
    case 'prove':
      return prove(run, track, move.findings);
    case 'validate':
      return validate(run, track, move.findings);
    case 'sign-off': {
      signOff(run, track, move.findings);
      return;
    }
    case 'fix':
      return fix(run, track, move.findings);
    case 'drop-proofs':
      return dropProofs(run, track, move.findings);
    case 'arbitrate':
      return arbitrate(run, track);
  }
}
