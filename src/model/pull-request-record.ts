import * as z from 'zod';
import { checkStateSchema, pullRequestStateSchema } from './forge.js';
import { counted, listed } from './words.js';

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

/** Such as "open · failed: lint · 2 open threads". */
export function describeStanding({ state, checks, threads }: PullRequestRecord): string {
  const namesOf = (wanted: string) =>
    listed(
      checks.filter((check) => check.state === wanted).map(({ name }) => name),
      3,
    );
  const open = threads.filter((thread) => thread.state === 'open').length;
  const facts = [
    state,
    namesOf('failed') && `failed: ${namesOf('failed')}`,
    namesOf('pending') && `pending: ${namesOf('pending')}`,
    open > 0 && counted(open, 'open thread'),
  ];
  return facts.filter(Boolean).join(' · ');
}
