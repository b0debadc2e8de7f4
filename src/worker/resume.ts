// Setting a run at rest to work again: going on, more rounds with a note, or fixes of chosen findings.
import { existsSync } from 'node:fs';
import type { CommandOf, Configuration } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import type { NewEvent } from '../model/events.js';
import { isLeftOpen, isOpen, stands, type Finding, type Remark } from '../model/finding.js';
import { isReportOnly } from '../model/gates.js';
import type { Job } from '../model/job.js';
import { outcomeOf } from '../model/life.js';
import { parsePlan } from '../model/plan.js';
import { entryFor } from '../model/readings.js';
import { isSeated } from '../model/seating.js';
import { findingsOf, hasOpenComment, trackOf, unfinishedTracks, type RunState, type Track } from '../model/state.js';
import { traitsOf } from '../model/track-kinds.js';
import { namesId } from '../model/words.js';
import type { Run } from '../moves/run.js';
import { usersFinding } from '../moves/tracks.js';
import { triaged } from '../moves/validate.js';
import { readPlanText } from '../store/plan-text.js';
import { refuseInvalidPlan } from '../workflows/valid-plan.js';

export function resume(run: Run, { note: typed, configuration = run.state }: CommandOf<'resume'>): void {
  const { state } = run;
  const note = typed?.trim() || undefined;
  const wantsFixes = isReportOnly(state) && (typed !== undefined || hasOpenComment(state));
  const job = withEditedPlan(configuration.job);
  configure(run, { ...(wantsFixes ? withFixing(configuration) : configuration), job });

  const main = trackOf(state);
  const unfinished = unfinishedTracks(state);
  const addressed = note === undefined ? [] : main ? [main] : unfinished;
  // After a crash or a pause the run only goes on. More rounds are for one whose rejection the user has seen.
  const rejected = outcomeOf(state)?.verdict === 'REJECT' ? unfinished.filter(({ outcome }) => outcome) : [];
  for (const track of new Set([...rejected, ...addressed]))
    run.record(...moreRounds(run, track, addressed.includes(track) ? note : undefined));
}

/** A note becomes a finding, or a part of the task's background if nothing is built yet. */
function moreRounds(run: Run, track: Track, note: string | undefined): NewEvent[] {
  const asksAgain: NewEvent = { type: 'remarked', track: track.id, remarks: askAgain(track, note) };
  if (note === undefined) return [asksAgain, { type: 'reopened', track: track.id }];
  if (track.revisions.length === 0) {
    const background = `${track.background ?? ''}\n\nThe user adds: ${note}`.trim();
    return [{ type: 'reopened', track: track.id, background }];
  }
  const findings = [usersFinding(run, track, note)];
  return [{ type: 'raised', track: track.id, findings }, asksAgain, { type: 'reopened', track: track.id }];
}

/** What was left open in the run's own work stands in its way. The user is asked again, unless the note names it. */
function askAgain(track: Track, note = ''): Remark[] {
  if (traitsOf(track).isUsersWork) return [];
  return track.findings
    .filter(isLeftOpen)
    .map(({ id }) =>
      namesId(note, id)
        ? triaged(id, true)
        : { finding: id, by: 'engine', action: 'asked again', text: '', triage: 'ask' },
    );
}

/** Has findings fixed, which turns a review into one that repairs. Picking a finding is the sign-off for its fix. */
export function fixFindings(run: Run, { findings: ids, configuration = run.state }: CommandOf<'fix'>): void {
  const { state } = run;
  const picked = ids?.map((id) => standingFinding(state, id));
  configure(run, withFixing(configuration));
  const isWanted = (finding: Finding) => picked?.includes(finding) ?? isOpen(finding);
  for (const track of state.tracks.filter(({ findings }) => findings.some(isWanted))) {
    const remarks = picked ? remarksForPick(track, picked) : track.findings.filter(isLeftOpen).map(toFix);
    run.record({ type: 'remarked', track: track.id, remarks }, { type: 'reopened', track: track.id });
  }
}

function standingFinding(state: RunState, id: string): Finding {
  const finding = entryFor(findingsOf(state), id);
  if (!finding || !stands(finding)) throw new Refusal(`${state.id} has no open finding "${id}".`);
  return finding;
}

/** A note that is picked becomes an open finding. */
const toFix = (finding: Finding): Remark => ({
  ...triaged(finding.id, true),
  status: isOpen(finding) ? undefined : 'open',
});

/** In the user's own work, what they did not pick stays as it is. */
function remarksForPick(track: Track, picked: readonly Finding[]): Remark[] {
  const unpicked = track.findings.filter((it) => isOpen(it) && !picked.includes(it));
  const left = traitsOf(track).isUsersWork ? unpicked.map(({ id }) => triaged(id, false)) : [];
  return [...track.findings.filter((it) => picked.includes(it)).map(toFix), ...left];
}

function withFixing(configuration: Configuration): Configuration {
  const { flags, settings } = configuration;
  if (!isSeated(settings, 'fixer')) throw new Refusal('No agent sits in the dev seat, so nothing can be fixed.');
  return { ...configuration, flags: { ...flags, fix: true }, settings: { ...settings, fix: true } };
}

function configure(run: Run, { flags, frontEnd, settings, job }: Configuration): void {
  run.record({ type: 'configured', flags, frontEnd, settings, job });
}

function withEditedPlan(job: Job): Job {
  if (job.workflow !== 'steps' || !job.planFile || !existsSync(job.planFile)) return job;
  const plan = readPlanText(job.planFile);
  if (plan === job.plan) return job;
  // One that went to the plan writer may go there again.
  const edited = parsePlan(plan);
  if (edited.steps.length > 0 || parsePlan(job.plan).steps.length > 0) refuseInvalidPlan(edited, job.planFile);
  return { ...job, plan };
}
