import * as z from 'zod';
import { roleSchema } from './roles.js';

/** Most severe first. */
export const SEVERITIES = ['blocker', 'major', 'minor', 'nit'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export const isAtLeast = (severity: Severity, floor: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor);

/** A finding as a reviewer reports it. */
export const reportedFindingSchema = z.object({
  id: z.string().optional(),
  severity: severitySchema,
  file: z.string().optional(),
  line: z.int().positive().optional(),
  summary: z.string(),
  evidence: z.string().optional(),
  impact: z.string().optional(),
  recommendation: z.string().optional(),
  confidence: z.union([z.string(), z.number()]).optional(),
  structural: z.boolean().optional(),
  proof: z.object({ path: z.string(), content: z.string() }).optional(),
});
export type ReportedFinding = z.infer<typeof reportedFindingSchema>;

export const findingStatusSchema = z.enum(['open', 'resolved', 'rejected', 'dismissed', 'note']);
export type FindingStatus = z.infer<typeof findingStatusSchema>;

export const proofStatusSchema = z.enum(['reproduced', 'fixed', 'not_reproduced', 'invalid']);

/** A finding as a run takes it in. */
export const raisedFindingSchema = reportedFindingSchema.extend({
  id: z.string(),
  /** A `check` finding is settled only by passing the check; `engine` is a sign of tampering or a secret. */
  origin: z.enum(['reviewer', 'engine', 'check', 'conflict', 'hook', 'user']),
  raisedBy: z.array(z.string()),
  /** The members of the panel who raised it, whatever lens each looked through. */
  members: z.array(z.string()).optional(),
  /** For the engine's own findings: what it saw, such as a hash of a secret. Another value is another finding. */
  fingerprint: z.string().optional(),
  status: findingStatusSchema,
  /** For a comment or a failed check of a pull request. `key` names it in the answer. */
  feedback: z.object({ key: z.string(), url: z.string().optional(), isComment: z.boolean() }).optional(),
  /** An earlier review of the pull request posted it. */
  postedEarlier: z.boolean().optional(),
  /** The commit that `file` and `line` refer to. */
  commit: z.string(),
});
export type RaisedFinding = z.infer<typeof raisedFindingSchema>;

const remarkActionSchema = z.enum([
  // The fixer's.
  'fixed',
  'disputed',
  'rescoped',
  'gave up',
  'replied',
  // A reviewer's.
  'resolved',
  'rejected',
  'raised again',
  'confirm',
  'pushback',
  'unclear',
  'uphold',
  'overturn',
  'passed',
  'superseded',
  // The engine's.
  'agreed',
  'asked again',
  'left open',
  'not checked',
  'objects',
  'proof reproduced',
  'proof not reproduced',
  'proof invalid',
  'proof fixed',
  'proof dropped',
  // The user's.
  'to be fixed',
  'dismissed',
  'dismissed earlier',
  'reopened',
]);
export type RemarkAction = z.infer<typeof remarkActionSchema>;

/** One turn in the conversation about a finding, and what it changes. */
export const remarkSchema = z.object({
  finding: z.string(),
  by: z.enum([...roleSchema.options, 'user', 'engine']),
  action: remarkActionSchema,
  text: z.string(),
  status: findingStatusSchema.optional(),
  /** The remembered dismissal that it stands on. */
  dismissal: z.string().optional(),
  /** `ask`: its fix waits for the user's word. `leave`: the user left it open, unfixed. */
  triage: z.enum(['fix', 'ask', 'leave']).optional(),
  /** With this, `text` is the output of the proof's run. */
  proofStatus: proofStatusSchema.optional(),
});
export type Remark = z.infer<typeof remarkSchema>;

export interface Finding extends RaisedFinding, Pick<Remark, 'triage' | 'proofStatus'> {
  round: number;
  /** Its status when it was raised: open, or a note. */
  raisedAs: FindingStatus;
  /** Its position in the journal. */
  seq: number;
  thread: (Remark & { round: number; seq: number })[];
}

export const isOpen = (finding: Finding): boolean => finding.status === 'open';

/** Nobody has settled it, whether it blocks or not. */
export const stands = ({ status }: Finding): boolean => status === 'open' || status === 'note';

/** The user chose to leave it open, unfixed. */
export const isLeftOpen = (finding: Finding): boolean => isOpen(finding) && finding.triage === 'leave';

export const isProved = ({ proofStatus }: Finding): boolean => proofStatus === 'reproduced' || proofStatus === 'fixed';

/** Reproduced findings first, then by severity, then by how many reviewers agree. */
export const rank = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) =>
      Number(isProved(b)) - Number(isProved(a)) ||
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      b.raisedBy.length - a.raisedBy.length,
  );

export const placeOf = ({ file, line }: Pick<ReportedFinding, 'file' | 'line'>): string =>
  file === undefined ? '' : line === undefined ? file : `${file}:${line}`;
