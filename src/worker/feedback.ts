// What the user says about a change: comments and dismissals. None of it calls an agent.
import { approvalOf, canBeOverruled } from '../model/approval.js';
import type { CommandOf } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { isOpen, stands, type Finding, type Remark } from '../model/finding.js';
import { outcomeOf } from '../model/life.js';
import { nextMove } from '../model/next-move.js';
import { isApproved, isDecided, outcome, type Outcome } from '../model/outcome.js';
import { entryFor } from '../model/readings.js';
import { hasLanded, MAIN, trackOf, type RunState, type Track } from '../model/state.js';
import { counted } from '../model/words.js';
import { rememberDismissal } from '../moves/dismissals.js';
import type { Run } from '../moves/run.js';
import { usersFinding } from '../moves/tracks.js';

export function comment(run: Run, { text, file, line }: CommandOf<'comment'>): void {
  if (!text.trim()) throw new Refusal('The comment is empty.');
  const main = trackOf(run.state);
  if (!main?.revisions.length) {
    run.record({ type: 'commented', text, file, line });
    return;
  }
  run.record({ type: 'raised', track: MAIN, findings: [usersFinding(run, main, text, { file, line })] });
  updateVerdict(run, main);
}

export async function dismiss(run: Run, { finding: id, reason }: CommandOf<'dismiss'>): Promise<void> {
  const { track, finding } = findingNamed(run.state, id);
  if (!stands(finding)) throw new Refusal(`${finding.id} is ${finding.status} already.`);
  if (!canBeOverruled(finding)) throw new Refusal(`${finding.id} is settled only by mending it.`);
  if (!reason.trim()) throw new Refusal('A dismissal needs a reason: later reviewers are told it.');
  const dismissal = finding.origin === 'user' ? undefined : await rememberDismissal(run, track, finding, reason);
  // A remark unsettles its track, but one finding less is no reason for another round.
  const settled = track.outcome ? [{ type: 'settled' as const, track: track.id, outcome: track.outcome }] : [];
  const remark: Remark = {
    finding: finding.id,
    by: 'user',
    action: 'dismissed',
    text: reason,
    status: 'dismissed',
    dismissal,
  };
  run.record({ type: 'remarked', track: track.id, remarks: [remark] }, ...settled);
  if (track.id === MAIN) updateVerdict(run, track);
}

/** The finding goes back to what it was before its dismissal. */
export function reopen(run: Run, { finding: id }: CommandOf<'reopen'>): void {
  const { track, finding } = findingNamed(run.state, id);
  if (finding.status !== 'dismissed') throw new Refusal(`${finding.id} is not dismissed.`);
  const text = 'Its dismissal was withdrawn.';
  const remark: Remark = { finding: finding.id, by: 'user', action: 'reopened', text, status: finding.raisedAs };
  run.record({ type: 'remarked', track: track.id, remarks: [remark] });
  updateVerdict(run, track);
}

function findingNamed({ id: run, tracks }: RunState, id: string): { track: Track; finding: Finding } {
  for (const track of tracks) {
    const finding = entryFor(track.findings, id);
    if (finding) return { track, finding };
  }
  throw new Refusal(`${run} has no finding "${id}".`);
}

/** Brings the verdict of a run at rest up to date with what the user has just said about one of its tracks. */
function updateVerdict(run: Run, track: Track): void {
  const before = outcomeOf(run.state);
  if (!before || !isDecided(before) || hasLanded(run.state)) return;
  const now = verdictOf(run.state, track);
  run.record({ type: 'settled', track: track.id, outcome: now });
  const isAboutMore = before.code === 'DECLINED' || before.code === 'STEP_REJECTED';
  const isNews = isApproved(now) ? track.id === MAIN && !isApproved(before) : true;
  if (isNews && !isAboutMore) run.record({ type: 'ended', outcome: now });
}

function verdictOf(state: RunState, track: Track): Outcome {
  const unsent = track.findings.filter((it) => isOpen(it) && it.origin === 'user' && it.thread.length === 0);
  if (unsent.length > 0)
    return outcome(
      'REJECT',
      'CHANGES_REQUESTED',
      `Resume the run to send ${counted(unsent.length, 'comment')} to the fixer.`,
    );
  const move = nextMove(state, track);
  if (move.do === 'end') return move.outcome;
  const approval = approvalOf(state, track);
  const missing = approval.approved ? 'A proof must be dropped.' : approval.missing.join(' ');
  const code = track.findings.some(isOpen) ? 'FINDINGS_OPEN' : 'NOT_APPROVED';
  return outcome('REJECT', code, `${missing} Resume the run to go on.`);
}
