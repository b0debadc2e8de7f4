// How the user joins the loop: comments, dismissals, and requests for more rounds.
import { existsSync } from 'node:fs';
import { approvalOf, canBeOverruled } from '../model/approval.js';
import type { Command } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { isOpen, type Remark } from '../model/finding.js';
import { isReportOnly, whyUnfixable } from '../model/gates.js';
import { nextMove } from '../model/next-move.js';
import { isApproved, outcome } from '../model/outcome.js';
import { entryFor } from '../model/readings.js';
import { isSeated } from '../model/seating.js';
import { findingsOf, hasLanded, MAIN, openQuestions, trackOf, type RunState, type Track } from '../model/state.js';
import { rememberDismissal } from '../moves/dismissals.js';
import type { Run } from '../moves/run.js';
import { usersFinding } from '../moves/tracks.js';
import { triaged } from '../moves/validate.js';
import { readText } from '../store/text.js';
import { refuseInvalidPlan } from '../workflows/valid-plan.js';

type Of<Type> = Extract<Command, { type: Type }>;

export function comment(run: Run, { text, file, line }: Of<'comment'>): void {
  const main = trackOf(run.state);
  if (!main?.revisions.length) throw new Refusal(`${run.state.id} has no change to comment on yet.`);
  if (!text.trim()) throw new Refusal('The comment is empty.');
  run.record({ type: 'raised', track: MAIN, findings: [usersFinding(run, main, text, { file, line })] });
  reassess(run, main);
}

export async function dismiss(run: Run, { finding: id, reason }: Of<'dismiss'>): Promise<void> {
  const track = run.state.tracks.find(({ findings }) => entryFor(findings, id));
  const finding = track && entryFor(track.findings, id);
  if (!track || !finding) throw new Refusal(`${run.state.id} has no finding "${id}".`);
  if (!isOpen(finding) && finding.status !== 'note') throw new Refusal(`${finding.id} is ${finding.status} already.`);
  if (!canBeOverruled(finding)) throw new Refusal(`${finding.id} is settled only by mending it.`);
  if (!reason.trim()) throw new Refusal('A dismissal needs a reason: later reviewers are told it.');
  if (finding.origin !== 'user') await rememberDismissal(run, finding, reason);
  const settled = track.outcome;
  run.record({
    type: 'remarked',
    track: track.id,
    remarks: [{ finding: finding.id, by: 'user', action: 'dismissed', text: reason, status: 'dismissed' }],
  });
  if (settled) run.record({ type: 'settled', track: track.id, outcome: settled });
  if (track.id === MAIN) reassess(run, track);
}

/** Brings the verdict of a run at rest up to date with what the user has just said. No agent is called. */
function reassess(run: Run, main: Track): void {
  const { state } = run;
  const judged = isApproved(state.outcome) || state.outcome?.verdict === 'REJECT';
  if (
    !judged ||
    hasLanded(state) ||
    state.declined !== undefined ||
    /^(NO_PROVIDER|STEP_)/.test(state.outcome?.reason ?? '')
  )
    return;
  const approval = approvalOf(state, main);
  const move = nextMove(state, main);
  const missing = approval.approved ? 'A proof must be dropped.' : approval.missing.join(' ');
  const code = main.findings.some(isOpen) ? 'FINDINGS_OPEN' : 'NOT_APPROVED';
  const ended = move.do === 'end' ? move.outcome : outcome('REJECT', code, `${missing} Resume the run to go on.`);
  run.record({ type: 'settled', track: MAIN, outcome: ended }, { type: 'ended', outcome: ended });
}

export async function resume(run: Run, { note }: Of<'resume'>, driving: boolean): Promise<void> {
  const { state } = run;
  const main = trackOf(state);
  if (driving) {
    if (!note) throw new Refusal(`${state.id} is running already.`);
    comment(run, { type: 'comment', text: note });
    return;
  }
  const { flags, settings, job } = state;
  const requested = note !== undefined || main?.findings.some((it) => isOpen(it) && it.origin === 'user');
  if (state.declined !== undefined && !requested)
    throw new Refusal(`You rejected ${state.id}. Resume it with a note, or accept it after all.`);
  if (requested) refuseIfUnfixable(state);
  const fixing = isReportOnly(state) && requested ? { fix: true } : {};
  const configured = {
    flags: { ...flags, ...fixing },
    settings: { ...settings, ...fixing },
    job: await withEditedPlan(job),
  };

  const unfinished = state.tracks.filter((track) => !isApproved(track.outcome) && !isSetAside(state, track));
  const addressed = note?.trim() ? (main ? [main] : unfinished) : [];
  if (note?.trim() && addressed.length === 0)
    throw new Refusal(`${state.id} has nothing yet that a note could be about.`);
  run.record({ type: 'configured', ...configured });
  // After a crash or a pause the run only goes on; more rounds are for one whose rejection the user has seen.
  const rejected = state.outcome?.verdict === 'REJECT' && !state.outcome.reason.startsWith('NO_PROVIDER');
  for (const track of new Set([...unfinished.filter((it) => rejected && it.outcome), ...addressed])) {
    const text = addressed.includes(track) ? note : undefined;
    const built = track.revisions.length > 0;
    const background = text && !built ? `${track.background ?? ''}\n\nThe user adds: ${text}`.trim() : undefined;
    const raised =
      text && built ? [{ type: 'raised' as const, track: track.id, findings: [usersFinding(run, track, text)] }] : [];
    // What was left open in the run's own work stands in its way, so the user is asked about it again.
    const left = track.findings.filter((it) => isOpen(it) && it.triage === 'leave' && track.kind !== 'existing');
    const remarks = left.map(({ id }): Remark =>
      text?.includes(id)
        ? triaged(id, true)
        : { finding: id, by: 'engine', action: 'asked again', text: '', triage: 'ask' },
    );
    run.record(
      ...raised,
      { type: 'remarked', track: track.id, remarks },
      { type: 'reopened', track: track.id, background },
    );
  }
}

/** A failed deliverable goes by its question, not by a resume. */
const isSetAside = (state: RunState, { id, kind }: Track): boolean =>
  kind === 'deliverable' &&
  id !== MAIN &&
  (openQuestions(state).length > 0 || state.steps.some((step) => step.id === id && step.skipped));

async function withEditedPlan(job: RunState['job']): Promise<RunState['job']> {
  if (job.workflow !== 'steps' || !job.planFile || !existsSync(job.planFile)) return job;
  const plan = readText(job.planFile);
  if (plan !== job.plan) refuseInvalidPlan(plan, job.planFile);
  return { ...job, plan };
}

function refuseIfUnfixable({ job }: RunState): void {
  const why = whyUnfixable(job);
  if (why) throw new Refusal(why);
}

/** Has findings fixed, which turns a review into one that repairs. Picking a finding is the sign-off for its fix. */
export function fixFindings(run: Run, picked: readonly string[] | undefined): void {
  const { state } = run;
  refuseIfUnfixable(state);
  if (!isSeated(state.settings, 'fixer'))
    throw new Refusal('No agent sits in the dev seat, so nothing can be fixed. Resume with --fix and --dev-cmd.');
  const chosen = picked?.map((id) => {
    const finding = entryFor(findingsOf(state), id);
    if (!finding || !(isOpen(finding) || finding.status === 'note'))
      throw new Refusal(`${state.id} has no open finding "${id}".`);
    return finding;
  });
  run.record({
    type: 'configured',
    flags: { ...state.flags, fix: true },
    settings: { ...state.settings, fix: true },
    job: state.job,
  });
  for (const { id, kind, findings } of state.tracks.filter((it) =>
    it.findings.some((finding) => chosen?.includes(finding) ?? isOpen(finding)),
  )) {
    const remarks = findings.flatMap((finding): Remark[] => {
      if (chosen?.includes(finding))
        return [{ ...triaged(finding.id, true), status: isOpen(finding) ? undefined : 'open' }];
      if (!isOpen(finding)) return [];
      return (chosen ? kind === 'existing' : finding.triage === 'leave') ? [triaged(finding.id, !chosen)] : [];
    });
    run.record({ type: 'remarked', track: id, remarks }, { type: 'reopened', track: id });
  }
}
