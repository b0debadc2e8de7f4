import * as z from 'zod';

const text = z.string();

export const questionSchema = z.object({
  id: text,
  text,
  choices: z.array(
    z.object({
      id: text,
      label: text,
      /** What must come with this choice: the user's words, or (optionally) a pick of the question's findings. */
      takes: z.enum(['text', 'findings']).optional(),
    }),
  ),
  recommended: text,
  findings: z.array(text).optional(),
  /** A document that the user may read and edit before answering. */
  file: text.optional(),
  /** The ignored files of the checkout that a gate may be missing, as globs. */
  toCopy: z.array(text).optional(),
});
export type Question = z.infer<typeof questionSchema>;

export const answerSchema = z.object({ choice: text, text: text.optional(), findings: z.array(text).optional() });
export type Answer = z.infer<typeof answerSchema>;
