// What the run page and the extension say to each other.
import * as z from 'zod';
import { acceptanceSchema } from './landing.js';
import { answerSchema } from './question.js';
import type { RunState } from './state.js';
import { runStatusSchema } from './status.js';

const text = z.string();
const objectId = text.regex(/^[0-9a-f]{40,64}$/);
const line = z.int().positive();

const rangeSchema = z.object({ from: objectId, to: objectId });
export type Range = z.infer<typeof rangeSchema>;

export const rangeKey = ({ from, to }: Range): string => `${from}..${to}`;

/** The page shows untrusted text, so it may ask for less than other clients: no configuration, and no override. */
const pageCommandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['stop', 'update', 'reject', 'undo']) }),
  z.strictObject({ type: z.literal('resume'), note: text.optional() }),
  z.strictObject({ type: z.literal('answer'), question: text, answer: answerSchema }),
  z.strictObject({ type: z.literal('dismiss'), finding: text, reason: text }),
  z.strictObject({ type: z.literal('fix'), findings: z.array(text).optional() }),
  z
    .strictObject({
      type: z.literal('accept'),
      head: objectId.optional(),
      from: objectId.optional(),
      only: acceptanceSchema.shape.only,
      steps: acceptanceSchema.shape.steps,
      message: z.string().max(100_000).optional(),
      pullRequest: acceptanceSchema.shape.pullRequest,
    })
    // Approved steps are no one commit.
    .refine(({ head, steps }) => head !== undefined || steps !== undefined),
]);
export type PageCommand = z.infer<typeof pageCommandSchema>;

const requestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('command'), command: pageCommandSchema }),
  /** `line` counts in `commit`, which may be that of an earlier round. */
  z.object({ type: z.literal('comment'), text, file: text, line: line.optional(), commit: objectId }),
  z.object({ type: z.literal('open-finding'), finding: text }),
  z.object({ type: z.literal('open-file'), path: text }),
  /** A test or a hunk, in the track's newest commit. */
  z.object({ type: z.literal('open-line'), track: text, path: text, line: line.optional() }),
  z.object({ type: z.literal('open-log'), call: z.int().nonnegative() }),
  z.object({ type: z.literal('open-document'), question: text }),
  z.object({ type: z.literal('try-out'), where: z.enum(['terminal', 'window']) }),
  z.object({ type: z.literal('open-diff'), track: text }),
  z.object({ type: z.enum(['plan-fixes', 'watch', 'post-review']) }),
  z.object({ type: z.literal('open-on-forge'), url: text }),
  /** The editor asks the user, so the page sets nothing itself. */
  z.object({ type: z.literal('change-setting'), setting: z.enum(['agents', 'gates', 'limits']) }),
]);
export type PageRequest = z.infer<typeof requestSchema>;

export const fromPageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('show-diff'), track: text, range: rangeSchema }),
  z.object({ type: z.literal('request'), id: z.int(), request: requestSchema }),
]);
export type FromPage = z.infer<typeof fromPageSchema>;

const fileChangeSchema = z.object({
  path: text,
  oldPath: text.optional(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  kind: z.enum(['text', 'binary', 'submodule']),
  patch: text,
});

const placeSchema = z.object({ finding: text, file: text, line: z.int() });
export type Place = z.infer<typeof placeSchema>;

const focusSchema = z.object({ finding: text.optional(), track: text.optional() });
export type Focus = z.infer<typeof focusSchema>;

export const toPageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('run'),
    checkout: text,
    status: runStatusSchema,
    // The reducer made it from events that were checked as they were read.
    state: z.custom<RunState>((value) => typeof value === 'object' && value !== null),
  }),
  z.object({ type: z.literal('unreadable'), message: text }),
  z.object({
    type: z.literal('diff'),
    range: rangeSchema,
    files: z.array(fileChangeSchema),
    problem: text.optional(),
  }),
  /** Where the findings of a track are in a commit. */
  z.object({ type: z.literal('places'), commit: text, places: z.array(placeSchema) }),
  /** Where the link of each finding leads. */
  z.object({ type: z.literal('links'), places: z.array(placeSchema) }),
  z.object({ type: z.literal('focus'), focus: focusSchema }),
  /** `taken` is false when the request was refused, or the user thought better of it. */
  z.object({ type: z.literal('done'), id: z.int(), taken: z.boolean() }),
]);
export type ToPage = z.infer<typeof toPageSchema>;
