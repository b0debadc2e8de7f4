import type { AgentFailure, AgentResult } from '../../agents/adapter.js';
import { rememberQuota } from '../../agents/quota.js';
import { readReply } from '../../agents/replies/read.js';
import { salvage } from '../../git/capture.js';
import type { Worktree } from '../../git/worktree.js';
import { messageOf } from '../../model/errors.js';
import type { Conversation } from '../../model/events.js';
import type { QuotaSnapshot } from '../../model/providers.js';
import type { ReplyKind } from '../../model/replies.js';
import { isReviewing, type Role } from '../../model/roles.js';
import { sumUsage } from '../../model/usage.js';
import type { Run } from '../run.js';
import { invoke } from './invoke.js';
import { refusalOf, type Seated } from './choose-agent.js';
import { prepare, refuseOver, type Setting } from './prepare.js';
import { type Called, type CallSpec } from './spec.js';
import { keepProgress } from './progress.js';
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
  const { rights, confinement, side, earlier, progress, resume, view, briefing, sentBytes } = await prepare(
    run,
    spec,
    setting,
  );

  // From here on the conversation may get ahead of the edits that are kept.
  if (progress.conversation) keepProgress(run, key, seat.command, { edits: progress.edits });
  const startedAt = Date.now();
  const id = run.state.calls.length;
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
        const cutOff = result.conversation ?? resume?.id;
        const conversation = cutOff === undefined ? undefined : { id: cutOff, folder: worktree.path, usage };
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
