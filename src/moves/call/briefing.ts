// What an agent is told: its prompt, and the files that go with it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadPersona } from '../../agents/personas.js';
import { composePrompt } from '../../agents/prompt.js';
import { replyFormat } from '../../agents/reply-formats.js';
import type { Worktree } from '../../git/worktree.js';
import type { Conversation } from '../../model/events.js';
import { reportedFindingSchema, type Finding } from '../../model/finding.js';
import { MAIN } from '../../model/state.js';
import { isDocument, isEvaluated } from '../../model/track-kinds.js';
import { commentsSection } from '../comments.js';
import { planSections } from '../plan-sections.js';
import type { Run } from '../run.js';
import { DiffSections } from './diff-sections.js';
import { Outgoing } from './outgoing.js';
import type { CallSpec } from './spec.js';

export interface Briefing {
  prompt: string;
  contextFile: string;
  contextText: string;
  /** Diffs that went as files. */
  attached: string[];
  /** All of the change that the agent has seen, in this call or earlier in its conversation. */
  quotable: string[];
}

export async function brief(
  run: Run,
  spec: CallSpec,
  worktree: Worktree,
  conversation?: Conversation,
): Promise<Briefing> {
  const { role, track, round, at } = spec;
  const { scratch } = worktree.slot;
  const outgoing = new Outgoing(run.state, worktree.path);
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  const context = contextOf(spec);
  const contextFile = join(scratch, 'context.json');
  const contextText = outgoing.json(context);
  writeFileSync(contextFile, contextText);

  const diffs = new DiffSections(run, scratch, outgoing);
  const [persona, diffSections] = await Promise.all([
    loadPersona(role, (path) => run.trustedFile(path)),
    diffs.for(spec, conversation),
  ]);
  const format = replyFormat(spec.kind, {
    findings: context.findings.length > 0,
    criteria: context.criteria.length > 0,
    code: !isDocument(track),
    isFirstRound: round === 0,
  });
  const documents = conversation ? [] : planSections(run.state, track.task);
  const sections = [...documents, commentsSection(run.state), ...spec.sections].map((it) => outgoing.section(it));
  const prompt = composePrompt(persona, format, outgoing.task(track.task), [...sections, ...diffSections]);
  const { attached } = diffs;
  const seenBefore = conversation && spec.diff && (await run.diff(track.base, at));
  const quotable = seenBefore ? [outgoing.masked(seenBefore.map(({ patch }) => patch).join(''))] : attached;
  return { prompt, contextFile, contextText, attached, quotable };
}

/** What a plain command finds in the file that ADVERSARIAL_CONTEXT names. */
function contextOf({ role, round, track, at, findings = [], engineFindings = [], criteria = [] }: CallSpec) {
  return {
    role,
    round,
    base: track.base.commit,
    head: at.commit,
    step: track.id === MAIN ? null : isEvaluated(track) ? Number(track.id) : track.id,
    findings: [...findings, ...engineFindings].map(forContext),
    criteria: criteria.map(({ id, text }) => ({ id, text })),
  };
}

function forContext(finding: Finding) {
  const { origin, status, round, proofStatus } = finding;
  return { ...reportedFindingSchema.parse(finding), origin, status, round, proof_status: proofStatus };
}
