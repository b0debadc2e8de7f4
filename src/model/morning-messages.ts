// What the summary page and the extension say to each other.
import * as z from 'zod';
import { rowSchema } from './morning.js';

export const morningViewSchema = z.object({
  /** `button` is the label of the row's recommended action. */
  rows: z.array(rowSchema.extend({ button: z.string().optional() })),
  aboutQueue: z.array(z.string()),
  isPaused: z.boolean(),
});
export type MorningView = z.infer<typeof morningViewSchema>;

const id = z.string();

/** A page shows text from agents, so the extension trusts nothing that it sends. */
export const morningRequestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['ready', 'add', 'pause', 'resume', 'budget', 'seen']) }),
  z.object({ type: z.enum(['show', 'act', 'remove']), id }),
  z.object({ type: z.literal('move'), id, place: z.int().positive() }),
]);
export type MorningRequest = z.infer<typeof morningRequestSchema>;
