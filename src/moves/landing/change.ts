// What exactly is to land. It is always taken from the landing base, so no part lands twice.
import { asMessage, lastPushOf, splitMessage, wordingIn, wordingOf } from '../../model/commit-message.js';
import { masked } from '../../reports/masked.js';
import { Blocked } from '../../git/checkout.js';
import { subsetOf } from '../../git/subset.js';
import { stepsLeftToLand, unapproved, type Candidate } from '../../model/approval.js';
import { Refusal } from '../../model/errors.js';
import type { LandingRecord, Selection } from '../../model/landing.js';
import type { Accepted } from '../../model/life.js';
import { isApproved } from '../../model/outcome.js';
import { headOf, landedStepsOf, trackOf, type RunState, type Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import { listed, oneLine } from '../../model/words.js';
import { join, withFoundations } from '../join.js';
import type { Run } from '../run.js';
import { carryOver } from './carry-over.js';
import { messageFor } from './wording.js';

/** One commit: the change from one tree to another. */
interface Part {
  from: string;
  to: string;
  message: string;
}

interface Content extends Pick<LandingRecord, 'partial' | 'steps'> {
  tracks: Track[];
  parts: Part[];
  /** The landing base once this has landed. */
  upTo: string;
}

export interface Change extends Content, Omit<Candidate, 'tree'> {
  /** It could not land without the user's override. */
  isOverride: boolean;
}

export async function changeToLand(run: Run, acceptance?: Accepted): Promise<Change> {
  const content = acceptance?.steps ? await ofSteps(run, acceptance.steps) : await ofWhole(run, acceptance?.only);
  const isOverride = acceptance?.override === true && unapproved(run.state, content.tracks).length > 0;
  return {
    ...content,
    parts: acceptance?.message === undefined ? content.parts : inUsersWords(run, content, acceptance.message),
    sources: content.tracks.map((track) => ({ track, tree: headOf(track).tree })),
    isOverride,
    overriddenAt: isOverride ? acceptance.seq : undefined,
  };
}

/** One message makes one commit. */
const inUsersWords = ({ state }: Run, { upTo }: Content, message: string): Part[] => [
  { from: state.landingBase, to: upTo, message: masked(asMessage(splitMessage(message)), state) },
];

/** The steps that were named, or else all that are approved, with those that they were built on. */
export function stepsToLand(state: RunState, ids: readonly string[]): Track[] {
  const landed = landedStepsOf(state)?.ids ?? [];
  const named = ids.flatMap((id) =>
    state.steps.filter((step) => step.id === id).flatMap(() => trackOf(state, id) ?? []),
  );
  const wanted = ids.length > 0 ? named.filter(({ outcome }) => isApproved(outcome)) : stepsLeftToLand(state);
  const unknown = ids.filter((id) => !wanted.some((track) => track.id === id));
  if (unknown.length > 0) throw new Refusal(`${listed(unknown)}: no approved step has that id.`);
  if (wanted.every(({ id }) => landed.includes(id))) throw new Refusal(`${listed(ids)} has landed already.`);
  return withFoundations(state, [...landed.flatMap((id) => trackOf(state, id) ?? []), ...wanted]);
}

async function ofSteps(run: Run, ids: readonly string[]): Promise<Content> {
  const { state } = run;
  const tracks = stepsToLand(state, ids);
  const { version: joined, conflicts } = await join(run, tracks);
  if (conflicts.length > 0)
    throw new Blocked('CONFLICT', `Those steps conflict with each other in ${listed(conflicts)}. Accept fewer.`);

  const landed = landedStepsOf(state);
  const added = { from: landed?.tree ?? state.origin.base.tree, to: joined.tree };
  const upTo = await carryOver(run, state.landingBase, added, 'what the run has landed or merged since');
  const titles = tracks.filter(({ id }) => !landed?.ids.includes(id)).map(({ title }) => title);
  return {
    tracks,
    upTo,
    partial: true,
    steps: { ids: tracks.map(({ id }) => id), tree: joined.tree },
    parts: [
      {
        from: state.landingBase,
        to: upTo,
        message: await messageFor(run, { subject: titles.join('; '), body: '' }, 'feat'),
      },
    ],
  };
}

async function ofWhole(run: Run, only: Selection | undefined): Promise<Content> {
  const { landingBase: from } = run.state;
  const main = trackOf(run.state);
  if (!main) throw new Blocked('NOT_APPROVED', 'There is nothing to land.');
  const { tree } = headOf(main);
  const upTo = only ? await subsetOf(run.repository, from, tree, only) : tree;
  const content = { tracks: [main], upTo, partial: upTo !== tree };

  const { isUsersWork, commitType } = traitsOf(main);
  const isJustFixes = main.revisions.slice(1).every(({ kind }) => kind === 'fix');
  if (isUsersWork && isJustFixes && !content.partial && run.state.landings.length === 0)
    return { ...content, parts: await commitForEachFix(run, main) };
  const isFollowUp = lastPushOf(run.state) !== undefined;
  const wording = wordingOf(run.state, main);
  // The author's account is of the whole change, so it may be untrue of a part.
  const message = content.partial
    ? await messageFor(run, { subject: wording.subject, body: '' }, commitType)
    : await messageFor(
        run,
        wording,
        isFollowUp ? 'fix' : commitType,
        isFollowUp ? undefined : run.state.origin.issue?.number,
      );
  return { ...content, parts: [{ from, to: upTo, message }] };
}

async function commitForEachFix(run: Run, { revisions, findings }: Track): Promise<Part[]> {
  const parts: Part[] = [];
  for (const revision of revisions.slice(1)) {
    const { commit, tree, seq } = revision;
    const from = parts.at(-1)?.to ?? run.state.landingBase;
    if (tree === from) continue;
    const subject = await run.repository.git.text(['log', '-1', '--format=%s', '--no-show-signature', commit, '--']);
    const proposed = wordingIn(revision);
    const fixed = findings.find(({ thread }) => thread.some((it) => it.seq === seq && it.by === 'fixer'));
    const wording =
      proposed && fixed
        ? { ...proposed, subject: `${oneLine(proposed.subject, 80)} (${fixed.id})` }
        : { subject, body: '' };
    parts.push({ from, to: tree, message: await messageFor(run, wording, 'fix') });
  }
  return parts;
}
