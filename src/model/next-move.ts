// The loop, as a function of the journal: resuming after a crash or a user's remark needs no code of its own.
import { approvalOf, canBeOverruled, reviewableTree, unreviewedSource } from './approval.js';
import { isOpen, isProved, type Finding } from './finding.js';
import { failuresOn, gateBaseOf, gatesOf, hasPassed, isReportOnly } from './gates.js';
import { outcome, type Outcome } from './outcome.js';
import { hasArbiter, hasValidation } from './seating.js';
import type { Gate } from './settings.js';
import { headOf, roundOf, type RunState, type Track } from './state.js';
import { counted } from './words.js';

export type Reviewing = 'critique' | 'verify' | 'evaluate';

export type Move =
  | { do: 'build' | 'judge' }
  | { do: 'check'; review?: Reviewing; gates: boolean }
  | { do: 'question-gate'; gate: Gate }
  | { do: 'prove' | 'validate' | 'drop-proofs' | 'sign-off' | 'fix'; findings: Finding[] }
  | { do: 'end'; outcome: Outcome };

export const gateQuestionId = (gate: Gate): string => `gate-${gate.name}`;

/** Open findings that the fixer and the verifier deal with. */
export const inPlay = (track: Track): Finding[] => track.findings.filter((it) => isOpen(it) && it.triage !== 'leave');

export function nextMove(state: RunState, track: Track): Move {
  if (track.revisions.length === 0) return { do: 'build' };
  if (isEmpty(track)) return end('EMPTY_DIFF', 'Nothing was changed, so there was nothing to review.');
  return (
    dropProofs(track) ??
    check(state, track) ??
    questionGate(state, track) ??
    testFindings(state, track) ??
    decide(state, track)
  );
}

function isEmpty(track: Track): boolean {
  const mayBeEmpty = track.kind === 'existing' || track.kind === 'deliverable';
  return (
    !mayBeEmpty && headOf(track).tree === track.base.tree && inPlay(track).every(({ origin }) => origin !== 'user')
  );
}

function dropProofs(track: Track): Move | undefined {
  const dropped = (it: Finding) => it.thread.some(({ by, action }) => by === 'engine' && action === 'proof dropped');
  const findings = track.findings.filter(
    (it) => isProved(it) && ['rejected', 'dismissed'].includes(it.status) && !dropped(it),
  );
  return findings.length > 0 ? { do: 'drop-proofs', findings } : undefined;
}

function check(state: RunState, track: Track): Move | undefined {
  const last = track.revisions.at(-1);
  const conflicted = inPlay(track).some(({ origin }) => origin === 'conflict');
  if (!last || (conflicted && last.kind === 'merge')) return undefined;

  const gates = gatesOf(state, track);
  const since = Math.max(last.seq, track.roundsStart.seq);
  const failedSince = failuresOn(state, gates, last.tree).some(({ seq }) => seq > since);
  const gatesDue = !failedSince && gates.some((gate) => !hasPassed(state, gate, last.tree));
  const review = reviewDue(track, conflicted);
  return review || gatesDue ? { do: 'check', review, gates: gatesDue } : undefined;
}

function reviewDue(track: Track, conflicted: boolean): Reviewing | undefined {
  const review = track.reviews.at(-1);
  const answered = track.revisions.some(({ seq, kind }) => kind === 'fix' && seq > (review?.seq ?? 0));
  const unseen = review?.tree !== reviewableTree(track) || (answered && inPlay(track).length > 0);
  if (track.kind === 'deliverable') return unseen ? 'evaluate' : undefined;
  if (track.reviews.some(({ role }) => role === 'critic')) return unseen ? 'verify' : undefined;
  return answered ? 'verify' : conflicted ? undefined : 'critique';
}

/** A detected gate that fails may be one that never worked here. */
function questionGate(state: RunState, track: Track): Move | undefined {
  const { tree } = headOf(track);
  const gate = gatesOf(state, track).find((it) => it.detected && failuresOn(state, [it], tree).length > 0);
  if (!gate || hasPassed(state, gate, gateBaseOf(state).tree)) return undefined;
  const answered = state.questions.some(({ id, answer }) => id === gateQuestionId(gate) && answer?.choice === 'keep');
  return answered ? undefined : { do: 'question-gate', gate };
}

/** Tests what reviewers raised, before anyone acts on it. */
function testFindings(state: RunState, track: Track): Move | undefined {
  const raised = inPlay(track).filter(({ origin }) => origin === 'reviewer');
  const gates = gatesOf(state, track);
  // A proof shows something only where the gates pass without it.
  const provable =
    gates.some(({ name }) => name === 'test') && gates.every((it) => hasPassed(state, it, headOf(track).tree));
  const unproved = provable ? raised.filter(({ proof, proofStatus }) => proof && !proofStatus) : [];
  if (unproved.length > 0) return { do: 'prove', findings: unproved };

  const unvalidated = hasValidation(state.settings, track) ? raised.filter(({ triage }) => !triage) : [];
  return unvalidated.length > 0 ? { do: 'validate', findings: unvalidated } : undefined;
}

function decide(state: RunState, track: Track): Move {
  const approval = approvalOf(state, track);
  if (approval.approved) return { do: 'end', outcome: approvedBy(approval.by, state, track) };
  const missing = approval.missing.join(' ');
  const gateFailed = failuresOn(state, gatesOf(state, track), headOf(track).tree).length > 0;
  const findings = inPlay(track);
  const review = track.reviews.at(-1);
  const unread = unreviewedSource(review).length > 0;
  const code = gateFailed
    ? 'GATE_FAILED'
    : track.findings.some(isOpen)
      ? 'FINDINGS_OPEN'
      : unread
        ? 'UNREVIEWED'
        : 'NOT_APPROVED';
  if (isReportOnly(state)) return end(code, missing);

  const hasWork = gateFailed || findings.length > 0;
  const stopped = hasWork ? whyRoundsEnd(state, track) : undefined;
  if (hasWork && !stopped) {
    const risky = findings.filter(
      (it) => it.triage === 'ask' || (it.structural && !it.triage && track.kind === 'existing'),
    );
    return risky.length > 0 ? { do: 'sign-off', findings: risky } : { do: 'fix', findings };
  }

  const beyondAgents = gateFailed || unread || !findings.every(canBeOverruled) || isHeldByUser(track);
  if (review && !beyondAgents) {
    // What the reviewer objected to has been settled since, so it is asked again.
    const again = track.kind === 'deliverable' ? 'evaluate' : 'verify';
    if (!hasWork && (review.role === 'critic' || lastChange(track) > review.seq))
      return { do: 'check', review: again, gates: false };
    if (track.kind !== 'deliverable' && review.role !== 'judge' && hasArbiter(state.settings)) return { do: 'judge' };
  }
  return end(code, [missing, stopped].filter(Boolean).join(' '));
}

function isHeldByUser(track: Track): boolean {
  const left = track.findings.some((it) => isOpen(it) && it.triage === 'leave');
  return left && (track.kind !== 'existing' || headOf(track).tree === track.revisions[0]?.tree);
}

const lastChange = (track: Track): number =>
  track.findings.reduce(
    (seq, { thread }) => Math.max(seq, thread.findLast((it) => it.status)?.seq ?? 0),
    track.roundsStart.seq,
  );

function whyRoundsEnd({ settings }: RunState, track: Track): string | undefined {
  if (track.kind === 'deliverable') {
    const tries = track.revisions.filter(({ seq }) => seq > track.roundsStart.seq).length;
    return tries >= settings.maxLoops ? `It failed ${counted(tries, 'round')}.` : undefined;
  }
  const ruling = track.reviews.at(-1);
  if (ruling?.role === 'judge' && ruling.seq > track.roundsStart.seq) return 'The arbiter had the last word.';
  const round = roundOf(track);
  // A user who asks for changes gets a round, even of a run that was to have none.
  const limit = Math.max(settings.maxLoops, Number(track.roundsStart.seq > track.seq));
  if (round - track.roundsStart.round >= limit) return `The limit of ${counted(limit, 'round')} was reached.`;
  if (round === track.roundsStart.round) return undefined;
  const treeMoved = track.revisions.findLast((it) => it.round < round)?.tree !== headOf(track).tree;
  const findingsMoved = track.findings.some(
    (it) => (it.round === round && isOpen(it)) || it.thread.some((remark) => remark.round === round && remark.status),
  );
  return treeMoved || findingsMoved ? undefined : `Round ${round} changed nothing.`;
}

function approvedBy(by: 'reviewer' | 'judge' | 'evaluator', state: RunState, track: Track): Outcome {
  const gates = gatesOf(state, track).map(({ name }) => name);
  const gated =
    gates.length > 0 ? `the ${gates.join(' and ')} gate${gates.length > 1 ? 's' : ''} passed` : 'no gate was run';
  if (by === 'judge') return outcome('ARBITRATED', 'ARBITRATED', `The arbiter approved the change, and ${gated}.`);
  const found = roundOf(track) === 0 && track.kind === 'existing' ? 'The review left no blocking finding' : undefined;
  const rounds = roundOf(track) > 0 ? ` after ${counted(roundOf(track), 'fix round')}` : '';
  return outcome('APPROVED', 'APPROVED', `${found ?? `The ${by} approved the change${rounds}`}, and ${gated}.`);
}

const end = (code: string, sentence: string): Move => ({ do: 'end', outcome: outcome('REJECT', code, sentence) });
