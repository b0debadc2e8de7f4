// What the journal keeps of a gate's run.
import * as z from 'zod';
import { codeVersionSchema } from './job.js';
import { gateSchema } from './settings.js';
import { testSummarySchema } from './test-results.js';

export const gateStartSchema = codeVersionSchema.extend({
  id: z.int(),
  track: z.string(),
  ...gateSchema.pick({ name: true, kind: true, command: true }).shape,
  /** Besides the change itself, gates run on the base, on what is about to land, and with a proof. */
  purpose: z.enum(['change', 'base', 'landing', 'proof']),
  /** It is tried again after a failure, with nothing beside it. */
  alone: z.boolean().optional(),
  /** It runs just these test files, so it says nothing of the whole gate. */
  only: z.array(z.string()).optional(),
  /** Failed tests do not keep the rest of the gate from running. */
  keepGoing: z.boolean().optional(),
});
export type GateStart = z.infer<typeof gateStartSchema>;

/** A failure that is not the verdict of a check, and that another try would not change. */
const faultSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['cannot-start', 'set-up', 'time-out']) }),
  z.object({ kind: z.literal('refused-write'), path: z.string(), allow: z.string() }),
]);

export const gateEndSchema = z.object({
  passed: z.boolean(),
  output: z.string(),
  tests: testSummarySchema.optional(),
  /** A runner that can be narrowed to some files was met. */
  hooked: z.boolean().optional(),
  /** All of the gate ran, and nothing failed but the tests that are named. */
  onlyTestsFailed: z.boolean().optional(),
  fault: faultSchema.optional(),
  /** The tracked files that the gates have rewritten so far, and the tree that holds them. */
  rewrote: z.object({ paths: z.array(z.string()), tree: z.string() }).optional(),
  /** An earlier run found this, on the same tree. */
  recalled: z.boolean().optional(),
});
export type GateEnd = z.infer<typeof gateEndSchema>;
