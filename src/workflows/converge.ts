// Challenge, revise, verify, until settled: the one loop behind code, reviews, documents and deliverables.
import { isReportOnly } from '../model/gates.js';
import { awaitsSecondTry, isVerifierOfNoUse, nextMove, type Move } from '../model/next-move.js';
import type { Outcome } from '../model/outcome.js';
import type { Track } from '../model/state.js';
import { build, fix } from '../moves/author.js';
import { syncBranch } from '../moves/branch.js';
import { raiseLateComments } from '../moves/comments.js';
import { critique } from '../moves/critique.js';
import { questionGate, questionMissingPrograms } from '../moves/gates/question.js';
import { getAhead, settleGates } from '../moves/gates/settle.js';
import { raiseFindings, takeRewrites } from '../moves/gates/take-in.js';
import { recentSubjects } from '../moves/landing/message.js';
import { dropProofs } from '../moves/proofs/keep.js';
import { prove } from '../moves/proofs/prove.js';
import { allFinished, type Run } from '../moves/run.js';
import { signOff, validate } from '../moves/validate.js';
import { arbitrate, evaluate, verify } from '../moves/verify.js';

/** The branch follows beside the work, except while an agent edits on top of a head that the user's commits might move. */
const FOLLOWED_BY_BRANCH: Move['do'][] = ['build', 'review', 'await-gates'];

export async function converge(run: Run, track: Track): Promise<Outcome> {
  const sync = async (options?: { withUncommitted: boolean }) => {
    if (!isReportOnly(run.state)) await syncBranch(run, track, options);
  };
  if (track.branch in run.state.published) await sync({ withUncommitted: true });

  try {
    while (!track.outcome) {
      run.signal.throwIfAborted();
      raiseLateComments(run, track);
      const move = nextMove(run.state, track);
      if (move.do === 'end') run.record({ type: 'settled', track: track.id, outcome: move.outcome });
      else await allFinished([perform(run, track, move), FOLLOWED_BY_BRANCH.includes(move.do) ? sync() : undefined]);
    }
  } finally {
    await run.shared.gateJobs.stop(track.id);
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
      await questionMissingPrograms(run, track);
      return build(run, track, () => {
        getAhead(run, track);
        void recentSubjects(run);
      });
    case 'review':
      return review(run, track, move);
    case 'await-gates':
      return settleGates(run, track).done;
    case 'question-gate':
      return questionGate(run, move.gate, move.onBase);
    case 'take-rewrites':
      return takeRewrites(run, track, move.rewrote);
    case 'raise': {
      raiseFindings(run, track, move.seen);
      return;
    }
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

/** The gates go on in the background, and a quick one's failure reaches the fixer together with the findings. */
async function review(run: Run, track: Track, move: Extract<Move, { do: 'review' }>): Promise<void> {
  // Reviewers are told which tests failed before the change.
  await run.shared.gateJobs.onBase?.moment();
  const gating = move.gates ? settleGates(run, track) : undefined;
  if (move.gatesFirst) {
    await gating?.moment();
    if (isVerifierOfNoUse(run.state, track) || awaitsSecondTry(run.state, track)) return;
  }
  await { critique, verify, evaluate }[move.review](run, track);
  await gating?.moment();
}
