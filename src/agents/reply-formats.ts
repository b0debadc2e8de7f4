// Apart from the personas, so that a user's own persona cannot break the protocol.
// They are types, not examples: an agent that echoes its prompt must not seem to have given a verdict.
import type { ReplyKind } from '../model/replies.js';

/** What a call holds. A format has no field for what the agent was not given. */
export interface Asked {
  findings: boolean;
  criteria: boolean;
  /** It edits code, not a spec or a plan. */
  code: boolean;
  isFirstRound: boolean;
}

type Field = string | false;

const typeOf = (fields: readonly Field[]): string => `{ ${fields.filter(Boolean).join(',\n  ')} }`;
const paragraphs = (...parts: readonly Field[]): string => parts.filter(Boolean).join('\n\n');

const verdict = (fields: readonly Field[], ...notes: readonly Field[]): string =>
  paragraphs(
    'End your reply with exactly one JSON object of this type, and quote no other verdict.',
    typeOf(fields),
    ...notes,
    'If you cannot inspect the work, give no verdict: reply with an object whose only key, blocked, says why.',
  );

const FINDING = `Finding = { id: string, severity: "blocker" | "major" | "minor" | "nit", file?: string, line?: number,
  summary: string, evidence: string, impact?: string, recommendation?: string, confidence: "high" | "medium" | "low",
  structural?: boolean, proof?: { path: string, content: string } }
Paths start at the repository's root, and lines count in the new file. Set structural only if the fix would change an existing public interface, a schema or a security guarantee.`;

const CRITERIA = 'criteria: { id: string, status: "met" | "unmet", evidence: string }[]';
const RESPONSES = 'responses: { id: string, action: "fixed" | "disputed" | "rescoped", reason: string }[]';

const FIRST_ACCOUNT = {
  fields: ['commit: { subject: string, body: string }', 'assumptions: string[]', 'behaviour: "changed" | "unchanged"'],
  note: `commit is the message for the whole change, in this repository's style; its body says why. Each assumption is one sentence on something that the task left open and you decided. behaviour is "unchanged" only for a pure refactoring.`,
};
const LATER_ACCOUNT = {
  fields: ['commit?: { subject: string, body: string }', 'assumptions?: string[]'],
  note: 'Give commit only if the message for the whole change must now be another. List only new assumptions: what the task left open and you decided.',
};

function edit({ findings, code, isFirstRound }: Asked): string {
  const account = isFirstRound ? FIRST_ACCOUNT : LATER_ACCOUNT;
  const fields = [...(findings ? [RESPONSES] : []), ...(code ? account.fields : [])];
  return paragraphs(
    `Say in a few sentences what you did.${fields.length > 0 ? ' End with one JSON object of this type:' : ''}`,
    fields.length > 0 && typeOf(fields),
    code && account.note,
    'To give up, reply with a JSON object whose only key, blocked, says why.',
  );
}

const FORMATS: Record<ReplyKind, (asked: Asked) => string> = {
  edit,
  critique: ({ findings, criteria }) =>
    verdict(
      [
        'verdict: "APPROVE" | "REQUEST_CHANGES" | "REJECT", summary: string, findings: Finding[]',
        findings && 'results: { id: string, status: "rejected" | "disputed", evidence: string }[]',
        criteria && CRITERIA,
      ],
      FINDING,
    ),
  verification: ({ findings, criteria }) =>
    verdict(
      [
        'verdict: "APPROVE" | "REJECT", summary: string, findings: Finding[]',
        findings && 'results: { id: string, status: "resolved" | "rejected" | "disputed", evidence: string }[]',
        criteria && CRITERIA,
      ],
      FINDING,
    ),
  judgement: () =>
    verdict([
      'verdict: "APPROVE" | "REJECT", summary: string, conditions: string[]',
      'decisions: { id: string, outcome: "uphold" | "overturn", evidence: string }[]',
    ]),
  validation: () =>
    verdict([
      'results: { id: string, verdict: "confirm" | "pushback" | "unclear", regression_risk: "low" | "medium" | "high", reason: string }[]',
    ]),
  evaluation: () => verdict(['passed: boolean, evidence: string, notes?: string']),
  breakdown: () =>
    paragraphs(
      'End your reply with exactly one JSON object of this type:',
      typeOf(['deliverables: { name: string, mode: "build" | "review" | "unclear", description: string }[]']),
    ),
  research: () =>
    'Reply with your notes as text. If you are asked for questions, end with one JSON object of the type { queries: string[] }.',
};

export const replyFormat = (kind: ReplyKind, asked: Asked): string => FORMATS[kind](asked);
