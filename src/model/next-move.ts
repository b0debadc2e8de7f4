// The loop, as a function of the journal: resuming after a crash or a user's remark needs no code of its own.
import {
  approvalOf,
  canBeOverruled,
  isHeldByUser,
  proofsToDrop,
  reviewableTree,
  unreviewedSource,
} from './approval.js';
import { isLeftOpen, isOpen, type Finding } from './finding.js';
import { findingsToRaise, type EngineFinding } from './examination.js';
import { describePasses } from './gate-standing.js';
import { gateToQuestion, hasConfirmedFailure, mayEndInQuestion, nextGateWork, rewritesToTake } from './gate-work.js';
import { failuresOn, gatesOf, isReportOnly, withEarlier } from './gates.js';
import { outcome, type Outcome, type OutcomeCode } from './outcome.js';
import { hasArbiter, hasValidation } from './seating.js';
import type { Gate } from './settings.js';
import { headOf, MAIN, roundOf, type GateRun, type RunState, type Track } from './state.js';
import { isEvaluated, traitsOf } from './track-kinds.js';
import { counted } from './words.js';

export type Reviewing = 'critique' | 'verify' | 'evaluate';

export type Move =
  | { do: 'build' | 'await-gates' | 'arbitrate' }
  /** `gates` run beside it. With `gatesFirst`, they get a moment in which to show that it is of no use. */
  | { do: 'review'; review: Reviewing; gates: boolean; gatesFirst?: boolean }
  | { do: 'question-gate'; gate: Gate; onBase: GateRun }
  | { do: 'take-rewrites'; rewrote: NonNullable<GateRun['rewrote']> }
  | { do: 'raise'; seen: EngineFinding[] }
  | { do: 'prove' | 'validate' | 'drop-proofs' | 'sign-off' | 'fix'; findings: Finding[] }
  | { do: 'end'; outcome: Outcome };

/** Open findings that the fixer and the verifier deal with. */
export const inPlay = (track: Track): Finding[] => track.findings.filter((it) => isOpen(it) && !isLeftOpen(it));

export function nextMove(state: RunState, track: Track): Move {
  if (track.revisions.length === 0) return { do: 'build' };
  if (isEmpty(state, track)) return end('EMPTY_DIFF', 'Nothing was changed, so there was nothing to review.');
  return (
    dropProofs(track) ??
    takeInGateWork(state, track) ??
    review(state, track) ??
    questionGate(state, track) ??
    testFindings(state, track) ??
    decide(state, track)
  );
}

function isEmpty(state: RunState, track: Track): boolean {
  const hasLandedInPart = track.id === MAIN && state.landings.length > 0;
  if (traitsOf(track).mayBeEmpty || hasLandedInPart) return false;
  return headOf(track).tree === track.base.tree && inPlay(track).every(({ origin }) => origin !== 'user');
}

function dropProofs(track: Track): Move | undefined {
  const findings = proofsToDrop(track);
  return findings.length > 0 ? { do: 'drop-proofs', findings } : undefined;
}

const isConflicted = (track: Track): boolean => inPlay(track).some(({ origin }) => origin === 'conflict');

const hasUnseenComment = (track: Track): boolean =>
  inPlay(track).some(({ origin, thread }) => origin === 'user' && thread.length === 0);

/** A merge goes to the fixer as it is if it holds conflict markers, or a comment asks for changes to it anyway. */
const isRawMerge = (track: Track): boolean =>
  track.revisions.at(-1)?.kind === 'merge' && (isConflicted(track) || hasUnseenComment(track));

const hasGateWorkLeft = (state: RunState, track: Track): boolean =>
  !isRawMerge(track) && nextGateWork(state, track) !== undefined;

function takeInGateWork(state: RunState, track: Track): Move | undefined {
  if (hasGateWorkLeft(state, track)) return undefined;
  const rewrote = rewritesToTake(state, track);
  if (rewrote) return { do: 'take-rewrites', rewrote };
  const seen = findingsToRaise(track);
  return seen.length > 0 ? { do: 'raise', seen } : undefined;
}

function review(state: RunState, track: Track): Move | undefined {
  const due = isRawMerge(track) ? undefined : reviewDue(track, isConflicted(track));
  if (!due || (due === 'verify' && isVerifierOfNoUse(state, track))) return undefined;
  if (due === 'verify' && awaitsSecondTry(state, track)) return { do: 'await-gates' };
  const gatesFirst = due === 'verify' && dependsOnGates(state, track);
  return { do: 'review', review: due, gates: hasGateWorkLeft(state, track), gatesFirst };
}

/** Whatever it said, the next move would be the same: another fix for a gate, or the end. */
export function isVerifierOfNoUse(state: RunState, track: Track): boolean {
  const isLastRound = isAtLimit(state, track);
  if (isLastRound && inPlay(track).some(({ origin }) => origin === 'check')) return true;
  return hasConfirmedFailure(state, track) && (isLastRound || inPlay(track).length === 0);
}

/** A gate has failed once. Unless it turns out to be flaky, which is rare, a verifier called now would be wasted. */
export const awaitsSecondTry = (state: RunState, track: Track): boolean =>
  dependsOnGates(state, track) && hasFailedGate(state, track) && hasGateWorkLeft(state, track);

/** If a gate fails, the verifier will be of no use. */
function dependsOnGates(state: RunState, track: Track): boolean {
  return isAtLimit(state, track) || inPlay(track).length === 0;
}

function reviewDue(track: Track, conflicted: boolean): Reviewing | undefined {
  const review = track.reviews.at(-1);
  const answered = track.revisions.some(({ seq, kind }) => kind === 'fix' && seq > (review?.seq ?? 0));
  const unseen = review?.tree !== reviewableTree(track) || (answered && inPlay(track).length > 0);
  if (isEvaluated(track)) return unseen ? 'evaluate' : undefined;
  if (track.reviews.some(({ role }) => role === 'critic')) return unseen ? 'verify' : undefined;
  return answered ? 'verify' : conflicted ? undefined : 'critique';
}

/** A gate that fails may be one that never worked here. The user hears of that before any fixer does. */
function questionGate(state: RunState, track: Track): Move | undefined {
  if (hasGateWorkLeft(state, track)) return mayEndInQuestion(state, track) ? { do: 'await-gates' } : undefined;
  const question = gateToQuestion(state, track);
  return question && { do: 'question-gate', ...question };
}

/** A proof shows nothing where the tests cannot be built, or fail with no word on which. */
export function canProve(state: RunState, track: Track): boolean {
  const gates = gatesOf(state, track);
  const testGates = gates.filter(({ kind }) => kind === 'test');
  const failures = failuresOn(state, withEarlier(testGates, gates), headOf(track).tree);
  return testGates.length > 0 && !isRawMerge(track) && failures.every(({ tests }) => tests);
}

/** Tests what reviewers raised, before anyone acts on it. */
function testFindings(state: RunState, track: Track): Move | undefined {
  const raised = inPlay(track).filter(({ origin }) => origin === 'reviewer');
  const unproved = canProve(state, track) ? raised.filter(({ proof, proofStatus }) => proof && !proofStatus) : [];
  if (unproved.length > 0) return { do: 'prove', findings: unproved };

  const unvalidated = hasValidation(state.settings, track) ? raised.filter(({ triage }) => !triage) : [];
  return unvalidated.length > 0 ? { do: 'validate', findings: unvalidated } : undefined;
}

/** With the reviews in: approve, fix, ask somebody again, or give up. */
function decide(state: RunState, track: Track): Move {
  // A fix will replace the tree, so it does not wait for that tree's gates. Everything else does.
  const fixFollows = inPlay(track).length > 0 && !isReportOnly(state) && whyRoundsEnd(state, track) === undefined;
  if (!fixFollows && hasGateWorkLeft(state, track)) return { do: 'await-gates' };

  const approval = approvalOf(state, track);
  if (approval.approved) return { do: 'end', outcome: approvedBy(approval.by, state, track) };
  const reject = (...more: string[]) => end(rejectionCode(state, track), [...approval.missing, ...more].join(' '));
  if (isReportOnly(state)) return reject();

  const hasWorkForFixer = hasFailedGate(state, track) || inPlay(track).length > 0;
  if (!hasWorkForFixer) return reviewAgain(track) ?? arbitrate(state, track) ?? reject();
  const whyNoMore = whyRoundsEnd(state, track);
  return whyNoMore === undefined ? fixOrAsk(track) : (arbitrate(state, track) ?? reject(whyNoMore));
}

const hasFailedGate = (state: RunState, track: Track): boolean =>
  failuresOn(state, gatesOf(state, track), headOf(track).tree).length > 0;

const hasUnreviewedSource = (track: Track): boolean => unreviewedSource(track.reviews.at(-1)).length > 0;

function rejectionCode(state: RunState, track: Track): OutcomeCode {
  if (hasFailedGate(state, track)) return 'GATE_FAILED';
  if (track.findings.some(isOpen)) return 'FINDINGS_OPEN';
  return hasUnreviewedSource(track) ? 'UNREVIEWED' : 'NOT_APPROVED';
}

function fixOrAsk(track: Track): Move {
  const findings = inPlay(track);
  const isRisky = ({ triage, structural }: Finding) =>
    triage === 'ask' || (structural === true && !triage && traitsOf(track).isUsersWork);
  const risky = findings.filter(isRisky);
  return risky.length > 0 ? { do: 'sign-off', findings: risky } : { do: 'fix', findings };
}

/** No reviewer's word could approve the change. */
const isBeyondReviewers = (track: Track): boolean =>
  hasUnreviewedSource(track) || !inPlay(track).every(canBeOverruled) || isHeldByUser(track);

/** What the reviewer objected to has been settled since, so it is asked again. */
function reviewAgain(track: Track): Move | undefined {
  const review = track.reviews.at(-1);
  if (!review || isBeyondReviewers(track)) return undefined;
  const isOutdated = review.role === 'critic' || lastChange(track) > review.seq;
  return isOutdated ? { do: 'review', review: isEvaluated(track) ? 'evaluate' : 'verify', gates: false } : undefined;
}

function arbitrate(state: RunState, track: Track): Move | undefined {
  const review = track.reviews.at(-1);
  if (!review || review.role === 'judge' || isEvaluated(track) || !hasArbiter(state.settings)) return undefined;
  return hasFailedGate(state, track) || isBeyondReviewers(track) ? undefined : { do: 'arbitrate' };
}

const lastChange = (track: Track): number =>
  track.findings.reduce(
    (seq, { thread }) => Math.max(seq, thread.findLast((it) => it.status)?.seq ?? 0),
    track.roundsStart.seq,
  );

/** A user who asks for changes gets a round, even of a run that was to have none. */
const roundLimitOf = ({ settings }: RunState, track: Track): number =>
  Math.max(settings.maxLoops, Number(track.roundsStart.seq > track.seq));

const isAtLimit = (state: RunState, track: Track): boolean =>
  roundOf(track) - track.roundsStart.round >= roundLimitOf(state, track);

function whyRoundsEnd(state: RunState, track: Track): string | undefined {
  if (isEvaluated(track)) {
    const tries = track.revisions.filter(({ seq }) => seq > track.roundsStart.seq).length;
    return tries >= state.settings.maxLoops ? `It failed ${counted(tries, 'round')}.` : undefined;
  }
  const ruling = track.reviews.at(-1);
  if (ruling?.role === 'judge' && ruling.seq > track.roundsStart.seq) return 'Its decision ends the rounds.';
  const round = roundOf(track);
  if (isAtLimit(state, track)) return `The limit of ${counted(roundLimitOf(state, track), 'round')} was reached.`;
  if (round === track.roundsStart.round) return undefined;
  const treeMoved = track.revisions.findLast((it) => it.round < round)?.tree !== headOf(track).tree;
  const findingsMoved = track.findings.some(
    (it) => (it.round === round && isOpen(it)) || it.thread.some((remark) => remark.round === round && remark.status),
  );
  return treeMoved || findingsMoved ? undefined : `Round ${round} changed nothing.`;
}

function approvedBy(by: 'reviewer' | 'judge' | 'evaluator', state: RunState, track: Track): Outcome {
  const gated = describePasses(state, track);
  if (by === 'judge') return outcome('ARBITRATED', 'ARBITRATED', `The arbiter approved the change, and ${gated}.`);
  const found = roundOf(track) === 0 && traitsOf(track).isUsersWork ? 'The review left no blocking finding' : undefined;
  const rounds = roundOf(track) > 0 ? ` after ${counted(roundOf(track), 'fix round')}` : '';
  return outcome('APPROVED', 'APPROVED', `${found ?? `The ${by} approved the change${rounds}`}, and ${gated}.`);
}

const end = (code: OutcomeCode, sentence: string): Move => ({ do: 'end', outcome: outcome('REJECT', code, sentence) });
