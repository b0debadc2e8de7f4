// Every approval and every landing passes through here.
import { isLeftOpen, isOpen, isProved, rank, type Finding } from './finding.js';
import { unfinishedGateWork } from './gate-work.js';
import { failuresOn, gatesOf, hasPassed, lastResult } from './gates.js';
import { isApproved } from './outcome.js';
import type { Gate } from './settings.js';
import {
  headOf,
  isRejectedByUser,
  landedStepsOf,
  MAIN,
  trackOf,
  tracksInUse,
  type Review,
  type RunState,
  type Track,
} from './state.js';
import { traitsOf } from './track-kinds.js';
import { counted, listed, oneLine, short } from './words.js';

export type Approval =
  { approved: true; by: 'reviewer' | 'judge' | 'evaluator' } | { approved: false; missing: string[] };

/** Whether the track's newest tree is approved, or else what is missing, as sentences. */
export function approvalOf(state: RunState, track: Track): Approval {
  const { commit, tree } = headOf(track);
  const missing = [...unpassed(state, gatesOf(state, track), tree), ...unfinishedGateWork(state, track)];

  const review = track.reviews.at(-1);
  // A verifier sees what was fixed; someone must also have reviewed the change as a whole.
  const hadFullReview = track.reviews.some(({ role }) => role === 'critic' || role === 'evaluator');
  const current = hadFullReview && review?.tree === reviewableTree(track) ? review : undefined;
  const open = track.findings.filter((finding) => blocks(finding, track, current));
  // Work that exists and is left as it was needs no blessing, only a review that leaves nothing open.
  const unchanged = isUnchanged(track) && current?.role === 'critic';

  if (!current) missing.push(`No reviewer has given a verdict on ${short(commit)}.`);
  if (open.length > 0) missing.push(stillOpen(open, current));
  else if (current && !current.approved && !unchanged)
    missing.push(`The ${current.role === 'judge' ? 'arbiter' : current.role} did not approve ${short(commit)}.`);
  const unread = unreviewedSource(current);
  if (unread.length > 0) missing.push(`Nobody reviewed ${listed(unread)}: too large.`);

  if (!current || missing.length > 0) return { approved: false, missing };
  return { approved: true, by: current.role === 'judge' || current.role === 'evaluator' ? current.role : 'reviewer' };
}

/** Names the worst finding in its own words. */
function stillOpen(open: readonly Finding[], review: Review | undefined): string {
  const worst = oneLine(rank(open)[0]?.summary ?? '').replace(/\.$/, '');
  const count = counted(open.length, 'finding');
  const isUpheld = review?.role === 'judge' && open.every(({ seq }) => seq < review.seq);
  const lead = isUpheld ? `The arbiter upheld ${count}` : `${count} ${open.length > 1 ? 'are' : 'is'} open`;
  return `${lead}${open.length > 1 ? ', such as' : ''}: ${worst}.`;
}

const REJECTED_BY_USER = 'You rejected this run.';

/** What stands between the whole change and a landing, as sentences. Only the user's override can waive it. */
export function overrideWaives(state: RunState): string[] {
  const main = trackOf(state);
  const approval = main && approvalOf(state, main);
  const planned = new Set(state.steps.map(({ id }) => id));
  // After an edit of the plan, the joined change may be older than its steps.
  const unfinished = tracksInUse(state).filter(({ id, outcome }) => planned.has(id) && !isApproved(outcome));
  return [
    ...(isRejectedByUser(state) ? [REJECTED_BY_USER] : []),
    ...(approval && !approval.approved ? approval.missing : []),
    ...(main && proofsToDrop(main).length > 0 ? ['It still holds the proof of a finding that was set aside.'] : []),
    ...unfinished.map(({ id }) => `Step ${id} is not approved.`),
  ];
}

/** Approved steps that changed something, and have not landed. */
export function stepsLeftToLand(state: RunState): Track[] {
  const planned = new Set(state.steps.map(({ id }) => id));
  const landed = new Set(landedStepsOf(state)?.ids);
  return tracksInUse(state).filter(
    (track) =>
      planned.has(track.id) &&
      !landed.has(track.id) &&
      isApproved(track.outcome) &&
      headOf(track).tree !== track.base.tree,
  );
}

/** A tree that is about to land: the newest trees of `sources`, or a clean merge or a subset of them. */
export interface Candidate {
  sources: readonly { track: Track; tree: string }[];
  tree: string;
  /** Where in the journal the user gave their override, if they did. */
  overriddenAt?: number;
}

/** The gates that a candidate must pass. An override waives only those that the user saw fail. */
export function landingGates(state: RunState, { sources, overriddenAt = 0 }: Omit<Candidate, 'tree'>): Gate[] {
  const gates = gatesOf(state, { id: MAIN, kind: sources[0]?.track.kind ?? 'code' });
  const isWaived = (gate: Gate) =>
    sources.some(({ tree }) => failuresOn(state, [gate], tree).some(({ seq }) => seq < overriddenAt));
  return gates.filter((gate) => !isWaived(gate));
}

/** What only an override could waive, of the tracks that are to land. */
export function unapproved(state: RunState, tracks: readonly Track[]): string[] {
  if (tracks.some(({ id }) => id === MAIN)) return overrideWaives(state);
  const missing = tracks.map((track) => approvalOf(state, track)).flatMap((it) => (it.approved ? [] : it.missing));
  return isRejectedByUser(state) ? [REJECTED_BY_USER, ...missing] : missing;
}

/** Why a candidate may not land; empty if it may. */
export function objectionsToLanding(state: RunState, candidate: Candidate): string[] {
  const { sources, tree, overriddenAt } = candidate;
  if (sources.length === 0) return ['There is nothing to land.'];
  if (sources.some((source) => headOf(source.track).tree !== source.tree))
    return ['The change moved on while it was being landed.'];
  const tracks = sources.map(({ track }) => track);
  const unwaived = overriddenAt === undefined ? unapproved(state, tracks) : openedSince(tracks, overriddenAt);
  return [...new Set([...unwaived, ...unpassed(state, landingGates(state, candidate), tree)])];
}

const openedSince = (tracks: readonly Track[], since: number): string[] =>
  tracks
    .flatMap(({ findings }) => findings)
    .filter((it) => isOpen(it) && (it.seq > since || it.thread.some(({ seq, status }) => status && seq > since)))
    .map(({ id }) => `Finding ${id} came after your override.`);

/** Findings that were rejected or dismissed after their proof had entered the change. */
export const proofsToDrop = ({ findings }: Track): Finding[] =>
  findings.filter(
    (it) =>
      isProved(it) &&
      (it.status === 'rejected' || it.status === 'dismissed') &&
      it.thread.findLast(({ action, status }) => action === 'proof dropped' || status)?.action !== 'proof dropped',
  );

/** Dropping a proof derives a tree from the reviewed one, so the verdict carries over. The gates' do not. */
export const reviewableTree = (track: Track): string =>
  (track.revisions.findLast(({ kind }) => kind !== 'unproved') ?? track.base).tree;

export const unreviewedSource = (review: Review | undefined): string[] =>
  review?.coverage?.skipped.filter(({ why }) => why === 'too large').map(({ path }) => path) ?? [];

/** No ruling settles a failed check or a conflict marker. */
export const canBeOverruled = ({ origin }: Finding): boolean => origin !== 'check' && origin !== 'conflict';

/** The user's own work, just as they gave it. */
const isUnchanged = (track: Track): boolean =>
  traitsOf(track).isUsersWork && headOf(track).tree === track.revisions[0]?.tree;

/** A fault that the user leaves open blocks the change, except that in their own work it holds back no other fix. */
export const isHeldByUser = (track: Track): boolean =>
  track.findings.some(isLeftOpen) && (!traitsOf(track).isUsersWork || isUnchanged(track));

function blocks(finding: Finding, track: Track, review: Review | undefined): boolean {
  if (!isOpen(finding)) return false;
  if (isLeftOpen(finding)) return isHeldByUser(track);
  const overrules = review?.approved && (review.role === 'judge' || review.role === 'evaluator');
  return !(overrules && finding.seq < review.seq && canBeOverruled(finding));
}

function unpassed(state: RunState, gates: readonly Gate[], tree: string): string[] {
  return gates
    .filter((gate) => !hasPassed(state, gate, tree))
    .map(
      (gate) => `The ${gate.name} gate (${gate.command}) ${lastResult(state, gate, tree) ? 'failed' : 'has not run'}.`,
    );
}
