import * as z from 'zod';
import { reportedFindingSchema } from '../../src/model/finding.js';
import { usageSchema } from '../../src/model/usage.js';

export const findingSchema = reportedFindingSchema.pick({
  severity: true,
  file: true,
  line: true,
  summary: true,
  evidence: true,
});
export type Finding = z.infer<typeof findingSchema>;

/** What one arm said about one case. */
export const reviewSchema = z.object({ findings: z.array(findingSchema), usage: usageSchema.nullish() });
export type Review = z.infer<typeof reviewSchema>;

export interface Setting {
  /** The case's checkout. */
  folder: string;
  /** An empty folder beside it. */
  scratch: string;
  agent: string;
  /** For `adversarial review`. */
  flags: readonly string[];
}

export type Arm = (setting: Setting) => Promise<Review | { failure: string }>;
