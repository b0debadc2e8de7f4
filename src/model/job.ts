import { earlierReviewSchema } from './forge.js';
import * as z from 'zod';
import { reportedFindingSchema } from './finding.js';
import { targetKindSchema } from './landing.js';

const text = z.string();

/** A commit with its tree. Verdicts and gates are about the tree. */
export const codeVersionSchema = z.object({ commit: text, tree: text });
export type CodeVersion = z.infer<typeof codeVersionSchema>;

/** Just these steps, with their dependencies, or just these deliverables. */
const only = z.array(text).optional();

/** A plan, with the spec that it carries out and the design notes that lie beside it. */
export const planDocumentsSchema = z.object({ plan: text, spec: text.optional(), design: text.optional() });
export type PlanDocuments = z.infer<typeof planDocumentsSchema>;

/** What a run was asked to do, with its input documents as they were read. */
export const jobSchema = z.discriminatedUnion('workflow', [
  z.object({ workflow: z.literal('loop'), spec: text }),
  planDocumentsSchema.extend({ workflow: z.literal('steps'), planFile: text.optional(), only }),
  z.object({ workflow: z.literal('brief'), brief: text }),
  z.object({ workflow: z.literal('spec'), brief: text, output: text }),
  z.object({ workflow: z.literal('plan'), spec: text, findings: z.array(reportedFindingSchema), output: text }),
  z.object({ workflow: z.literal('deliver'), brief: text.optional(), only }),
  z.object({
    workflow: z.literal('review'),
    target: z.enum(['uncommitted', 'branch', 'range', 'file', 'plan', 'pull-request']),
    /** Which target and base were chosen, and what was left out, as a sentence. */
    description: text,
    /** What the run's base is compared with. */
    against: codeVersionSchema,
    plan: text.optional(),
    /** What its authors say the change is for: the commit messages, or a pull request's text. */
    intent: text.optional(),
    /** The file is ignored, or outside the repository: a copy is reviewed, to which no fix could be applied. */
    copy: z.boolean().optional(),
    /** The last review that was posted on the pull request, and what it saw, if only the rest is to be reviewed. */
    earlier: earlierReviewSchema.optional(),
    since: codeVersionSchema.optional(),
    otherAuthors: z.array(text),
  }),
]);
export type Job = z.infer<typeof jobSchema>;

/** Where a run started, and so where it lands. */
export const originSchema = z.object({
  checkout: text,
  workdir: text,
  /** Absent on a detached HEAD. */
  branch: text.optional(),
  base: codeVersionSchema,
  /** With `edits`, the base is a snapshot of uncommitted work. */
  target: targetKindSchema,
  /** It was added to the queue: to land after the task before it, or to start from its own base beside others. */
  queue: z.enum(['in-turn', 'side-by-side']).optional(),
  /** The issue that the task came from. */
  issue: z.object({ number: z.int(), url: text }).optional(),
});
export type Origin = z.infer<typeof originSchema>;
