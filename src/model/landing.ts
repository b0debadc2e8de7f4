// What is stored of a landing: what the user asked for, what was done, and what stood in the way.
import { forgeKindSchema } from './forge.js';
import * as z from 'zod';

const text = z.string();
const texts = z.array(text);

/** Where a change lands: on the branch that the run started from, as uncommitted edits, or in a pull request. */
export const targetKindSchema = z.enum(['branch', 'edits', 'pull-request']);
export type TargetKind = z.infer<typeof targetKindSchema>;

/** Part of what is left to land. `hunks` count from 0 in that diff of the file, with three lines of context. */
const selectionSchema = z.array(z.object({ path: text, hunks: z.array(z.int().nonnegative()).optional() }));
export type Selection = z.infer<typeof selectionSchema>;

export const acceptanceSchema = z.object({
  only: selectionSchema.optional(),
  /** Approved steps to land with their dependencies; empty for all of them. */
  steps: texts.optional(),
  /** The user lands the change although it is not approved. */
  override: z.boolean().optional(),
  /** The commit that the user looked at. If the run has moved on since, nothing lands. */
  head: text.optional(),
  /** The landing base of the diff that the user chose from. If more has landed since, nothing lands. */
  from: text.optional(),
  /** What the user was told that the override waives. It waives nothing else. */
  waives: texts.optional(),
  /** The commit's whole message, in the user's own words. */
  message: text.optional(),
  /** Whether it goes to a pull request, if that is not as the run's settings say. */
  pullRequest: z.boolean().optional(),
  forge: forgeKindSchema.optional(),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

export const landingSchema = z.object({
  target: targetKindSchema,
  /** The target before and after: commits of a branch, or trees of the user's files. */
  before: text,
  after: text,
  /** The branch of a pull request. */
  branch: text.optional(),
  /** Some of the change was left for later. */
  partial: z.boolean(),
  /** The run's own tree with all that has landed so far, which is the landing base from then on. */
  upTo: text.optional(),
  /** For an accept of steps: all that have landed so far, and the tree of their joined work. */
  steps: z.object({ ids: texts, tree: text }).optional(),
  override: z.boolean(),
  /** The branch is still to be pushed. */
  pushOwed: z.boolean().optional(),
});
export type LandingRecord = z.infer<typeof landingSchema>;

export const obstacleSchema = z.object({
  code: z.enum([
    'CONFLICT',
    'OVERLAP',
    'GATE_FAILED',
    'GATE_DROPPED',
    'GATE_MISSING',
    'UNCHECKED',
    'HOOK_FAILED',
    'BUSY',
    'NO_BRANCH',
    'NOT_APPROVED',
    'PUSH_FAILED',
    'FORGE_DOWN',
    'FORGE_REFUSED',
  ]),
  message: text,
});
export type Obstacle = z.infer<typeof obstacleSchema>;
