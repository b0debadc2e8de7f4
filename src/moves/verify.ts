// The reviewers that come after the critic: the verifier, the judge and the evaluator.
import { joinCriteria, namesCriterion } from '../model/criteria-verdicts.js';
import { isOpen, type Finding } from '../model/finding.js';
import { inPlay } from '../model/next-move.js';
import { entryFor, readEvaluation, readJudgement, readVerification } from '../model/readings.js';
import type { Criterion } from '../model/replies.js';
import { criteriaFor } from '../model/criteria.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { callAgent } from './call/call.js';
import { dismissalsFor } from './dismissals.js';
import { failedBefore, untestedHunks } from './gates/sections.js';
import { retryProofs } from './proofs/keep.js';
import type { Run } from './run.js';
import {
  background,
  claims,
  criteriaSection,
  findingsSection,
  intent,
  language,
  leftOutSection,
  settledSection,
} from './sections.js';
import { recordVerdict } from './verdict.js';

function callOn(track: Track) {
  const findings = inPlay(track);
  return {
    track,
    findings,
    at: headOf(track),
    round: roundOf(track),
    key: [track.reviews.length, track.roundsStart.seq],
  };
}

/** The engine's own findings that cannot be resolved in the track's newest tree, each with why. */
function stillSeenIn({ findings, revisions }: Track): Map<string, string> {
  const seen = findings.filter(({ id }) => revisions.at(-1)?.stillSeen?.includes(id));
  const why = ({ origin }: Finding) =>
    origin === 'conflict' ? 'The file still holds conflict markers.' : 'It is still there.';
  return new Map(seen.map((finding) => [finding.id, why(finding)]));
}

export async function verify(run: Run, track: Track): Promise<void> {
  const call = callOn(track);
  const { at, findings: sent } = call;
  // What was unmet on an earlier commit is unchecked on this one, until the verifier says otherwise.
  const earlier = track.reviews.findLast((review) => review.criteria)?.criteria ?? [];
  const known = earlier.map((it): Criterion => (it.status === 'met' ? it : { id: it.id, status: 'unchecked' }));
  const isWaived = (id: string) => track.findings.some((it) => it.status === 'dismissed' && namesCriterion(it, id));
  const criteria = criteriaFor(track).filter(({ id }) => entryFor(known, id)?.status !== 'met' && !isWaived(id));
  const { reply, by } = await callAgent(run, {
    ...call,
    role: 'verifier',
    kind: 'verification',
    converse: true,
    criteria,
    sections: [
      language(run.state),
      background(track),
      intent(run.state),
      settledSection(track),
      findingsSection('Findings to verify', sent),
      criteriaSection(track, criteria),
      leftOutSection(track),
      failedBefore(run.state, track),
      untestedHunks(track),
      claims(track, sent),
    ],
    diff: { since: track.reviews.at(-1) },
  });
  const proofs = await retryProofs(run, track, sent, reply.verdict === 'APPROVE');

  const unresolved = new Map([
    ...stillSeenIn(track),
    ...proofs.stillFailing.map((id) => [id, 'Its proof still fails.'] as const),
  ]);
  const dismissals = await dismissalsFor(run, track, at, reply.findings);
  const context = { by, commit: at.commit, sent, known: track.findings, unresolved, dismissals };
  const reading = readVerification(reply, context);
  const remarks = [...proofs.remarks, ...reading.remarks];
  await recordVerdict(
    run,
    track,
    at,
    { ...reading, remarks },
    { role: 'verifier', by: [by], summary: reply.summary ?? '', criteria: joinCriteria(known, reply.criteria) },
  );
}

export async function arbitrate(run: Run, track: Track): Promise<void> {
  const call = callOn(track);
  const objection = { title: "The reviewer's last word", data: track.reviews.at(-1)?.summary ?? '' };
  const { reply, by } = await callAgent(run, {
    ...call,
    role: 'judge',
    kind: 'judgement',
    diff: {},
    sections: [
      language(run.state),
      background(track),
      intent(run.state),
      settledSection(track),
      findingsSection('Findings in dispute', call.findings),
      objection,
    ],
  });
  const reading = readJudgement(reply, call.findings);
  // The judge has not seen a finding that the user raised while it was deciding.
  const unseen = inPlay(track).some((finding) => !call.findings.includes(finding));
  const details = { role: 'judge' as const, by: [by], summary: reply.summary ?? '', conditions: reply.conditions };
  await recordVerdict(run, track, call.at, { ...reading, approved: reading.approved && !unseen }, details);
}

export async function evaluate(run: Run, track: Track): Promise<void> {
  const call = callOn(track);
  const earlier = track.reviews.map(
    ({ approved, summary }, index) => `Round ${index + 1}: ${approved ? 'passed' : 'failed'}\n${summary}`,
  );
  const raised = call.findings.filter(({ origin }) => origin !== 'reviewer');
  const { reply, by } = await callAgent(run, {
    ...call,
    role: 'evaluator',
    kind: 'evaluation',
    diff: {},
    sections: [
      language(run.state),
      background(track),
      { title: 'Earlier verdicts', data: earlier.join('\n\n') },
      findingsSection('Check these too, and fail the deliverable if one holds', raised),
      claims(track, raised),
    ],
  });
  const reading = readEvaluation(reply, {
    by,
    commit: call.at.commit,
    sent: call.findings.filter(isOpen),
    unresolved: stillSeenIn(track),
  });
  const unseen = inPlay(track).some((finding) => !call.findings.includes(finding));
  const summary = [reply.evidence, reply.notes].filter(Boolean).join('\n\n');
  await recordVerdict(
    run,
    track,
    call.at,
    { ...reading, approved: reading.approved && !unseen },
    { role: 'evaluator', by: [by], summary },
  );
}
