// What each role's reply says, once the reader in agents/replies has tidied it.
import * as z from 'zod';
import { reportedFindingSchema } from './finding.js';

const findings = z.array(reportedFindingSchema);
const decision = z.enum(['APPROVE', 'REJECT']);
const summary = z.string().optional();

export const criterionSchema = z.object({
  id: z.string(),
  status: z.enum(['met', 'unmet', 'unchecked']),
  evidence: z.string().optional(),
});
export type Criterion = z.infer<typeof criterionSchema>;

/** What an author may say about its work. */
export const accountSchema = z.object({
  commit: z.object({ subject: z.string(), body: z.string() }).optional(),
  /** What it decided where the task is silent. */
  assumptions: z.array(z.string()).optional(),
  /** `unchanged` claims a refactoring. */
  behaviour: z.enum(['changed', 'unchanged']).optional(),
});
export type Account = z.infer<typeof accountSchema>;

/** A reviewer's word on a finding that it was given. */
const resultSchema = z.object({
  id: z.string(),
  status: z.enum(['resolved', 'rejected', 'disputed']),
  evidence: z.string().optional(),
});
export type Result = z.infer<typeof resultSchema>;

export const REPLIES = {
  /** From a role that edits files; free text becomes `summary`. */
  edit: accountSchema.extend({
    summary: z.string(),
    blocked: z.string().optional(),
    responses: z.array(
      z.object({ id: z.string(), action: z.enum(['fixed', 'disputed', 'rescoped']), reason: z.string() }),
    ),
  }),
  critique: z.object({
    verdict: z.enum(['APPROVE', 'REQUEST_CHANGES', 'REJECT']),
    findings,
    criteria: z.array(criterionSchema),
    results: z.array(resultSchema).optional(),
    summary,
  }),
  verification: z.object({
    verdict: decision,
    results: z.array(resultSchema),
    findings,
    criteria: z.array(criterionSchema),
    summary,
  }),
  judgement: z.object({
    verdict: decision,
    conditions: z.array(z.string()),
    decisions: z.array(z.object({ id: z.string(), outcome: z.enum(['uphold', 'overturn']), evidence: z.string() })),
    summary,
  }),
  validation: z.object({
    results: z.array(
      z.object({
        id: z.string(),
        verdict: z.enum(['confirm', 'pushback', 'unclear']),
        regression_risk: z.enum(['low', 'medium', 'high']),
        reason: z.string().optional(),
      }),
    ),
  }),
  evaluation: z.object({ passed: z.boolean(), evidence: z.string(), notes: z.string().optional() }),
  breakdown: z.object({
    deliverables: z.array(
      z.object({ name: z.string(), mode: z.enum(['build', 'review', 'unclear']), description: z.string() }),
    ),
  }),
  /** From the researcher; free text becomes `notes`. */
  research: z.object({ notes: z.string(), queries: z.array(z.string()) }),
};

export type ReplyKind = keyof typeof REPLIES;
export type Reply<Kind extends ReplyKind> = z.infer<(typeof REPLIES)[Kind]>;
