import * as z from 'zod';
import { checkStateSchema, pullRequestStateSchema } from './forge.js';

const text = z.string();

/** A pull request as it was when the run last looked. */
export const pullRequestSchema = z.object({
  number: z.int(),
  url: text,
  state: pullRequestStateSchema,
  base: text,
  head: text,
  fork: text.optional(),
  checks: z.array(z.object({ name: text, state: checkStateSchema, url: text.optional() })),
  /** Only those in which someone who can write to the repository has spoken. */
  threads: z.array(
    z.object({
      author: text,
      summary: text,
      file: text.optional(),
      line: z.int().optional(),
      url: text,
      state: z.enum(['open', 'answered', 'resolved']),
    }),
  ),
});
export type PullRequestRecord = z.infer<typeof pullRequestSchema>;
