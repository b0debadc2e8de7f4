// What exactly an acceptance asks to land.
import { Blocked } from '../../git/checkout.js';
import { subsetOf } from '../../git/subset.js';
import type { Candidate } from '../../model/approval.js';
import type { Acceptance } from '../../model/commands.js';
import { Refusal } from '../../model/errors.js';
import type { LandingRecord } from '../../model/events.js';
import { isDocument } from '../../model/gates.js';
import { isApproved } from '../../model/outcome.js';
import { landingBaseOf, headOf, trackOf, type RunState, type Track } from '../../model/state.js';
import { listed } from '../../model/words.js';
import { join, withFoundations } from '../join.js';
import type { Run } from '../run.js';
import { recentSubjects, styled } from './message.js';

export interface Change {
  sources: Candidate['sources'];
  /** One commit each: the change from one tree to another. */
  parts: { from: string; to: string; message: string }[];
  partial: boolean;
  steps?: LandingRecord['steps'];
}

export function stepsToLand(state: RunState, ids: readonly string[]): Track[] {
  const approved = state.steps
    .flatMap(({ id }) => trackOf(state, id) ?? [])
    .filter(({ outcome }) => isApproved(outcome));
  const unapproved = ids.filter((id) => !approved.some((track) => track.id === id));
  if (unapproved.length > 0) throw new Refusal(`${listed(unapproved)}: no approved step has that id.`);
  if (approved.length === 0) throw new Refusal(`${state.id} has no approved step.`);
  return withFoundations(state, ids.length > 0 ? approved.filter(({ id }) => ids.includes(id)) : approved);
}

export async function changeToLand(run: Run, { steps, only }: Acceptance): Promise<Change> {
  const { state, repository } = run;
  const subjects = await recentSubjects(run);
  const message = (title: string, type: string) => `${styled(title, type, subjects)}\n\nAdversarial-Loop: ${state.id}`;
  const sourceOf = (track: Track) => ({ track, tree: headOf(track).tree });

  // Later work may well rewrite the lines of steps that have landed, so it is taken from them, not from the base.
  const landed = state.landings.findLast((landing) => landing.steps)?.steps;
  if (steps) {
    const tracks = stepsToLand(state, steps.length > 0 ? [...steps, ...(landed?.ids ?? [])] : steps);
    const sources = tracks.map(sourceOf);
    const { version, conflicts } = await join(run, tracks);
    if (conflicts.length > 0)
      throw new Blocked('CONFLICT', `Those steps conflict with each other in ${listed(conflicts)}. Accept fewer.`);
    const title = tracks
      .filter(({ id }) => !landed?.ids.includes(id))
      .map((track) => track.title)
      .join('; ');
    return {
      sources,
      partial: true,
      steps: { ids: tracks.map(({ id }) => id), tree: version.tree },
      parts: [{ from: landed?.tree ?? state.origin.base.tree, to: version.tree, message: message(title, 'feat') }],
    };
  }

  const main = trackOf(state);
  if (!main) return { sources: [], parts: [], partial: false };
  const source = sourceOf(main);
  const landingBase = landingBaseOf(state, main);
  const from = landed && !only && landingBase === state.origin.base ? landed.tree : landingBase.tree;
  const to = only ? await subsetOf(repository, from, source.tree, only) : source.tree;
  const partial = to !== source.tree;
  const fixes = main.revisions.slice(1);
  if (main.kind !== 'existing' || partial || state.landings.length > 0 || fixes.some(({ kind }) => kind !== 'fix')) {
    const [title, type] =
      main.kind === 'existing' ? [fixedIn(main), 'fix'] : [main.title, isDocument(main) ? 'docs' : 'feat'];
    return { sources: [source], partial, parts: [{ from, to, message: message(title, type) }] };
  }

  const parts: Change['parts'] = [];
  for (const { commit, tree } of fixes) {
    const before = parts.at(-1)?.to ?? from;
    if (tree === before) continue;
    const subject = await repository.git.text(['log', '-1', '--format=%s', '--no-show-signature', commit, '--']);
    parts.push({ from: before, to: tree, message: message(subject, 'fix') });
  }
  return { sources: [source], partial, parts };
}

const fixedIn = ({ findings }: Track): string =>
  `Fix ${
    listed(
      findings.filter(({ status }) => status === 'resolved').map(({ id }) => id),
      5,
    ) || 'what the review found'
  }`;
