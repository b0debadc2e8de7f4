import type { AgentFailure, AgentResult } from '../../agents/adapter.js';
import { rememberQuota } from '../../agents/quota.js';
import { readReply } from '../../agents/replies/read.js';
import { salvage } from '../../git/capture.js';
import type { Worktree } from '../../git/worktree.js';
import { messageOf } from '../../model/errors.js';
import type { Conversation } from '../../model/events.js';
import { Halt } from '../../model/outcome.js';
import type { QuotaSnapshot } from '../../model/providers.js';
import type { ReplyKind } from '../../model/replies.js';
import { isReviewing, ROLES, type Rights, type Role } from '../../model/roles.js';
import { isDocument } from '../../model/track-kinds.js';
import { sumUsage } from '../../model/usage.js';
import { hashOf } from '../../store/hash.js';
import type { Run } from '../run.js';
import { setUp } from '../set-up.js';
import { brief } from './briefing.js';
import { confinementFor } from './confinement.js';
import { invoke } from './invoke.js';
import { refusalOf, type Seated } from './choose-agent.js';
import { stepKeyOf, type Called, type CallSpec } from './spec.js';
import { goOnSections, keepProgress, progressIn, restoreEdits } from './progress.js';
import { proposalsSection, viewOf } from './view.js';
import { CallWatch, Intervention } from './watch.js';
import { takeEdits, tamperingBy } from './workspace.js';

export interface Setback {
  ended: AgentFailure['kind'] | 'unreadable' | 'intervened';
  message: string;
  resumed?: boolean;
  lastedMs?: number;
  quota?: QuotaSnapshot;
}

type Attempt<Kind extends ReplyKind> = { ended: 'well'; called: Called<Kind> } | Setback;

interface Setting {
  /** Under which the journal keeps the result. */
  key: string;
  seat: Seated;
  worktree: Worktree;
}

/** Failures that say nothing against the work done so far. */
const INTERRUPTIONS: readonly AgentFailure['kind'][] = ['limit', 'key', 'throttled', 'transient'];

/** One try at a call. Its end and its result enter the journal in one write. */
export async function attempt<Kind extends ReplyKind>(
  run: Run,
  spec: CallSpec<Kind>,
  setting: Setting,
): Promise<Attempt<Kind>> {
  const { role, track, round, at } = spec;
  const { key, seat, worktree } = setting;
  const rights = rightsOf(spec, seat);
  const confinement = await confinementFor(run, seat, rights);
  const side = spec.converse ? hashOf(stepKeyOf(track), track.seq, isReviewing(role), seat.command) : undefined;
  const earlier = run.state.conversations.find((it) => it.key === side && it.folder === worktree.path);

  const progress = await progressIn(run, worktree, key, seat.command);
  const resume = progress.conversation ?? earlier;

  const view = await viewOf(run, spec);
  const sections = [...spec.sections, proposalsSection(view), ...goOnSections(progress)];
  const preparing = setUp(run, worktree, view, {
    dependencies: rights !== 'read' && !isDocument(track),
    // A known agent may use a sandbox of its own in place of ours.
    confined: seat.adapter.name === 'plain',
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

  // From here on the conversation may get ahead of the edits that are kept.
  if (progress.conversation) keepProgress(run, key, seat.command, { edits: progress.edits });
  const startedAt = Date.now();
  const id = run.state.calls.length;
  const sentBytes = sent.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0);
  run.record({
    type: 'call-started',
    call: {
      id,
      track: track.id,
      role,
      round,
      agent: seat.name,
      sentBytes,
      providerChoice: seat.providerChoice,
      resumes: earlier?.key,
    },
  });
  if (spec.edit) worktree.slot.note({ editing: { ref: run.keptRef(`unfinished-${id}`), parent: view.commit } });

  let result: AgentResult | undefined;
  const end = (failure?: string, conversation?: Conversation) => ({
    type: 'call-ended' as const,
    id,
    failure,
    usage: result?.usage,
    conversation,
  });
  try {
    const watch = new CallWatch(run, { id, role, timeout: spec.timeout ?? run.state.settings.timeout });
    result = await invoke(run, spec, { seat, worktree, watch, briefing, rights, confinement, resume }).finally(() =>
      watch.close(),
    );
    watch.signal.throwIfAborted();

    const { failure, quota } = result;
    const usage = sumUsage([resume?.usage, result.usage]);
    await shareQuota(seat, result);
    if (failure) {
      run.record(end(`${seat.name} ${failure.message}`));
      if (INTERRUPTIONS.includes(failure.kind)) {
        const id = result.conversation ?? resume?.id;
        const conversation = id === undefined ? undefined : { id, folder: worktree.path, usage };
        keepProgress(run, key, seat.command, { edits: await keepUnfinished(run, role, worktree), conversation });
      }
      const lastedMs = Date.now() - startedAt;
      return { ended: failure.kind, message: failure.message, resumed: resume !== undefined, quota, lastedMs };
    }
    refuseOver(
      run.state.settings.maxOutputChars,
      result.clipped ? Infinity : result.reply.length,
      'OUTPUT',
      `The ${role}'s reply`,
    );

    const { prompt, quotable, contextText } = briefing;
    const read = readReply(spec.kind, result.reply, { prompt, quotable, contextText, clipped: result.clipped });
    const tampering = isReviewing(role)
      ? await tamperingBy(run, spec, worktree, view, 'reply' in read && read.reply)
      : undefined;
    if (tampering !== undefined || 'unreadable' in read) {
      const message = tampering ?? ('unreadable' in read ? read.unreadable : '');
      // Its conversation is not kept: it may never have seen the diff.
      run.record(end(`Unreadable reply: ${message}`));
      return { ended: 'unreadable', message };
    }

    const edits = spec.edit ? await takeEdits(run, spec, worktree, view) : { version: at, leftOut: [] };
    const conversation =
      side && result.conversation && seat.adapter.abilities(seat.words).resumes
        ? { key: side, id: result.conversation, commit: at.commit, folder: worktree.path, usage }
        : undefined;
    const called = { reply: read.reply, by: seat.name, ...edits };
    run.record({ type: 'remembered', key, value: called }, end(undefined, conversation));
    if (spec.edit) worktree.slot.note({ editing: undefined });
    return { ended: 'well', called };
  } catch (error) {
    run.record(end(error instanceof Intervention ? 'Ended by the user.' : messageOf(error)));
    if (error instanceof Intervention) return { ended: 'intervened', message: error.message };
    throw error;
  } finally {
    await keepUnfinished(run, role, worktree);
  }
}

/** The ref that holds what an unfinished call had edited, if anything. */
async function keepUnfinished(run: Run, role: Role, worktree: Worktree): Promise<string | undefined> {
  const ref = worktree.slot.record.editing && (await salvage(worktree));
  if (ref) run.notice(`What the ${role} had edited before its call ended is kept at ${ref}.`);
  return ref;
}

/** Other runs go by what this call has shown of its provider. A rate limit that passes is of no use to them. */
async function shareQuota({ command, adapter }: Seated, { failure, quota }: AgentResult): Promise<void> {
  const kind = failure?.kind;
  const seen = kind === 'limit' || kind === 'key' ? refusalOf(kind, quota) : quota;
  if (seen && kind !== 'throttled') await rememberQuota(command, adapter.name, seen);
}

function rightsOf({ role }: CallSpec, { adapter, words }: Seated): Rights {
  return isReviewing(role) && adapter.asksToWrite?.(words) ? 'run' : ROLES[role].rights;
}

function refuseOver(cap: number | undefined, length: number, side: 'INPUT' | 'OUTPUT', what: string): void {
  if (cap === undefined || length <= cap) return;
  throw new Halt(
    'ERROR',
    `${side}_TOO_LARGE` as const,
    `${what} is longer than the ${cap} characters that your max-${side.toLowerCase()}-chars allows.`,
  );
}
