import * as z from 'zod';
import { jobSchema } from './job.js';
import { acceptanceSchema } from './landing.js';
import { answerSchema } from './question.js';
import { optionsSchema, settingsSchema } from './settings.js';

const text = z.string();

export const configurationSchema = z.object({
  /** What was given for this very run, and so stays when it is resumed. */
  flags: optionsSchema,
  /** What the front end that started it adds: `preferences` beat the configuration files, and `defaults` do not. */
  frontEnd: z.object({ preferences: optionsSchema, defaults: optionsSchema }).partial(),
  settings: settingsSchema,
  job: jobSchema,
});
export type Configuration = z.infer<typeof configurationSchema>;

/** Replaces the run's own. */
const configuration = configurationSchema.optional();

/** What a client can ask of a run, through its inbox. */
export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stop') }),
  /** Go on. On a run that has its verdict this is Request changes: open findings and the note get more rounds. */
  z.object({ type: z.literal('resume'), note: text.optional(), configuration }),
  /** From the queue, not from the user: go to work, or end with this failure. */
  z.object({ type: z.literal('turn'), configuration, failure: text.optional() }),
  z.object({ type: z.literal('answer'), question: text, answer: answerSchema }),
  /** Becomes a finding. `line` counts in the run's newest commit. */
  z.object({ type: z.literal('comment'), text, file: text.optional(), line: z.int().positive().optional() }),
  z.object({ type: z.literal('dismiss'), finding: text, reason: text }),
  /** Its dismissal was withdrawn. */
  z.object({ type: z.literal('reopen'), finding: text }),
  /** Repair these findings of a review, or all that are open. */
  z.object({ type: z.literal('fix'), findings: z.array(text).optional(), configuration }),
  /** Update and resolve: merge the parent branch in, and send conflicts through the fixer and the verifier. */
  z.object({ type: z.literal('update'), configuration }),
  acceptanceSchema.extend({ type: z.literal('accept') }),
  z.object({ type: z.literal('reject'), reason: text.optional(), head: acceptanceSchema.shape.head }),
  /** Prepare a worktree of the loop branch for the user. */
  z.object({ type: z.literal('try') }),
  z.object({ type: z.literal('undo') }),
]);
export type Command = z.infer<typeof commandSchema>;
export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;
