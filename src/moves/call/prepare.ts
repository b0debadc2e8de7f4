// All that has to be in place before an agent starts: its worktree, its prompt and the conversation that it continues.
import type { Worktree } from '../../git/worktree.js';
import { Halt } from '../../model/outcome.js';
import { isReviewing, ROLES, type Rights } from '../../model/roles.js';
import { isDocument } from '../../model/track-kinds.js';
import { hashOf } from '../../store/hash.js';
import type { Run } from '../run.js';
import { setUp } from '../set-up.js';
import { brief } from './briefing.js';
import { confinementFor } from './confinement.js';
import { type Seated } from './choose-agent.js';
import { stepKeyOf, type CallSpec } from './spec.js';
import { goOnSections, progressIn, restoreEdits } from './progress.js';
import { proposalsSection, viewOf } from './view.js';

export interface Setting {
  /** Under which the journal keeps the result. */
  key: string;
  seat: Seated;
  worktree: Worktree;
}

export async function prepare(run: Run, spec: CallSpec, { key, seat, worktree }: Setting) {
  const { role, track } = spec;
  const rights = rightsOf(spec, seat);
  const confinement = await confinementFor(run, seat, rights);
  // The builder and the fixer share one conversation, and so do the critic and the verifier.
  const side = spec.converse ? hashOf(stepKeyOf(track), track.seq, isReviewing(role), seat.command) : undefined;
  const earlier = run.state.conversations.find((it) => it.key === side && it.folder === worktree.path);

  const progress = await progressIn(run, worktree, key, seat.command);
  const resume = progress.conversation ?? earlier;

  const view = await viewOf(run, spec);
  const sections = [...spec.sections, proposalsSection(view), ...goOnSections(progress)];
  const preparing = setUp(run, worktree, view, {
    dependencies: rights !== 'read' && !isDocument(track),
    confined: seat.adapter.abilities(seat.words).confinable,
  });
  const [briefing] = await Promise.all([
    brief(run, { ...spec, sections }, worktree, earlier),
    preparing,
    run.preflight,
  ]).finally(() => preparing);
  const sent = [briefing.prompt, ...briefing.attached];
  refuseOver(run.state.settings.maxInputChars, sent.join('').length, 'INPUT', `The ${role}'s prompt`);
  await restoreEdits(worktree, progress);
  run.signal.throwIfAborted();

  const sentBytes = sent.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0);
  return { rights, confinement, side, earlier, progress, resume, view, briefing, sentBytes };
}

function rightsOf({ role }: CallSpec, { adapter, words }: Seated): Rights {
  return isReviewing(role) && adapter.asksToWrite?.(words) ? 'run' : ROLES[role].rights;
}

export function refuseOver(cap: number | undefined, length: number, side: 'INPUT' | 'OUTPUT', what: string): void {
  if (cap === undefined || length <= cap) return;
  throw new Halt(
    'ERROR',
    `${side}_TOO_LARGE` as const,
    `${what} is longer than the ${cap} characters that your max-${side.toLowerCase()}-chars allows.`,
  );
}
