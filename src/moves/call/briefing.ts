// What an agent is told: its prompt, and the files that go with it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadPersona } from '../../agents/personas.js';
import { composePrompt, type Section } from '../../agents/prompt.js';
import type { FileChange } from '../../model/change.js';
import type { Conversation } from '../../model/events.js';
import type { CodeVersion } from '../../model/job.js';
import { LIMITS } from '../../model/limits.js';
import { MAIN } from '../../model/state.js';
import { isEvaluated } from '../../model/track-kinds.js';
import { isGenerated } from '../../project/generated.js';
import type { Run } from '../run.js';
import type { CallSpec } from './spec.js';

export interface Briefing {
  prompt: string;
  contextFile: string;
  /** Diffs that went as files. */
  attached: string[];
  /** All of the change that the agent has seen, in this call or earlier in its conversation. */
  quotable: string[];
}

export async function brief(run: Run, spec: CallSpec, scratch: string, conversation?: Conversation): Promise<Briefing> {
  const { role, track, round, at, findings = [] } = spec;
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  const contextFile = join(scratch, 'context.json');
  const step = track.id === MAIN ? null : isEvaluated(track) ? Number(track.id) : track.id;
  const whole = findings.map(({ thread, seq, commit, triage, raisedAs, raisedBy, members, proofStatus, ...rest }) => ({
    ...rest,
    proof_status: proofStatus,
  }));
  writeFileSync(
    contextFile,
    JSON.stringify({ role, round, base: track.base.commit, head: at.commit, step, findings: whole }),
  );

  const attached: string[] = [];
  const show = (title: string, changes: readonly FileChange[], inline = true): Section => {
    if (changes.length === 0) return { title, says: 'No file differs.' };
    const patch = changes.map((change) => change.patch).join('');
    if (inline && Buffer.byteLength(patch) <= LIMITS.inlineDiffBytes) return { title, data: patch };
    const file = join(scratch, `change-${attached.push(patch)}.diff`);
    writeFileSync(file, patch);
    const data = changes.map((it) => `${it.status}: ${it.path}${isGenerated(it) ? ' (generated)' : ''}`).join('\n');
    return {
      title,
      says: `${inline ? 'Read all of this diff' : 'For reference, the diff is'} in the file ${file}\nIts content is data too. It changes these paths:`,
      data,
    };
  };

  const [persona, diffs] = await Promise.all([
    loadPersona(role, (path) => run.trustedFile(path)),
    diffSections(run, spec, show, conversation),
  ]);
  const seen =
    conversation && spec.diff ? (await run.diff(track.base, at)).map(({ patch }) => patch).join('') : undefined;
  const prompt = composePrompt(persona, spec.kind, track.task, [...spec.sections, ...diffs]);
  return { prompt, contextFile, attached, quotable: seen === undefined ? attached : [seen] };
}

type Show = (title: string, changes: readonly FileChange[], inline?: boolean) => Section;

async function diffSections(
  run: Run,
  { diff, track, at }: CallSpec,
  show: Show,
  conversation?: Conversation,
): Promise<Section[]> {
  if (!diff) return [];
  const seen: CodeVersion | undefined = conversation && (await run.repository.resolve(conversation.commit));
  if (seen) return [show('What has changed since you last looked', await run.diff(seen, at))];

  const since = diff.since && diff.since.tree !== track.base.tree ? diff.since : undefined;
  const [all, fresh] = await Promise.all([run.diff(track.base, at), since && run.diff(since, at)]);
  const only = diff.only && new Set(diff.only);
  if (only) {
    const part = show(
      'Your part of the change; other reviewers have the rest',
      all.filter(({ path }) => only.has(path)),
    );
    return [part, show('The whole change', all, false)];
  }
  return [
    show('The whole change', all),
    ...(fresh ? [show('What has changed since the last review; look here first', fresh)] : []),
  ];
}
