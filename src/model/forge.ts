import * as z from 'zod';
import { severitySchema } from './finding.js';

/** `gitea` stands for Forgejo too, which has the same API. */
export const forgeKindSchema = z.enum(['github', 'gitlab', 'gitea']);
export type ForgeKind = z.infer<typeof forgeKindSchema>;

export const checkStateSchema = z.enum(['passed', 'failed', 'pending']);
export type CheckState = z.infer<typeof checkStateSchema>;

export const pullRequestStateSchema = z.enum(['open', 'closed', 'merged']);
export type PullRequestState = z.infer<typeof pullRequestStateSchema>;

/** What a forge remembers of a finding that a review posted. */
export const postedFindingSchema = z.object({
  id: z.string(),
  severity: severitySchema,
  summary: z.string(),
  file: z.string().optional(),
  line: z.int().positive().optional(),
  /** False for a note. */
  blocks: z.boolean(),
});
export type PostedFinding = z.infer<typeof postedFindingSchema>;

/** What the last review that was posted on a pull request left standing. */
export const earlierReviewSchema = z.object({
  by: z.string(),
  commit: z.string(),
  against: z.string(),
  isWhole: z.boolean(),
  /** `evidence` is what its thread says. */
  findings: z.array(postedFindingSchema.extend({ evidence: z.string().optional() })),
  /** Those whose thread someone who can write to the repository has resolved. */
  resolved: z.array(postedFindingSchema),
});
export type EarlierReview = z.infer<typeof earlierReviewSchema>;
