// The stored format of a run. A released field keeps its meaning; see docs/architecture.md before changing one.
import { pullRequestSchema } from './pull-request-record.js';
import * as z from 'zod';
import { actionSchema } from './action-names.js';
import { configurationSchema } from './commands.js';
import { examinationSchema, hunkSchema } from './examination.js';
import { gateEndSchema, gateStartSchema } from './gate-records.js';
import { raisedFindingSchema, remarkSchema } from './finding.js';
import { originSchema, codeVersionSchema, planDocumentsSchema } from './job.js';
import { acceptanceSchema, landingSchema, obstacleSchema } from './landing.js';
import { outcomeSchema } from './outcome.js';
import { providerChoiceSchema } from './providers.js';
import { answerSchema, questionSchema } from './question.js';
import { accountSchema, criterionSchema } from './replies.js';
import { roleSchema } from './roles.js';
import { trackKindSchema } from './track-kinds.js';
import { usageSchema } from './usage.js';

export const JOURNAL_VERSION = 2;

const text = z.string();
const texts = z.array(text);
const track = text;
const findings = z.array(raisedFindingSchema);
const remarks = z.array(remarkSchema);

const openingSchema = z.object({
  id: text,
  title: text,
  kind: trackKindSchema,
  task: text,
  /** What helps with the task but is no part of it: earlier steps, research notes. */
  background: text.optional(),
  /** The acceptance criteria to check, if not all that the task states. */
  criteria: z.array(z.object({ id: text, text })).optional(),
  /** What the diff is taken from. */
  base: codeVersionSchema,
  branch: text,
  /** The tracks whose work the base holds. */
  builtOn: texts,
});
export type Opening = z.infer<typeof openingSchema>;

const revisionSchema = codeVersionSchema.extend({
  ...accountSchema.omit({ commit: true }).shape,
  commitMessage: accountSchema.shape.commit,
  /**
   * `given`: work that existed before the track. `unproved`: a rejected finding's proof was dropped. `regenerated`: the
   * gates rewrote tracked files.
   */
  kind: z.enum(['given', 'build', 'fix', 'user', 'merge', 'unproved', 'regenerated']),
  round: z.int(),
  summary: text,
  /** What the agent left in its worktree that is never committed. */
  leftOut: texts,
  /** For a merge with the parent branch: what the change now stands on. */
  onto: codeVersionSchema.optional(),
  /** The engine's own findings whose cause it still sees in this tree. Nobody can call those resolved. */
  stillSeen: texts.optional(),
});
export type RevisionRecord = z.infer<typeof revisionSchema>;

const reviewSchema = codeVersionSchema.extend({
  role: z.enum(['critic', 'verifier', 'evaluator', 'judge']),
  by: texts,
  /** The verdict as it counts: APPROVE beside a blocker is false. */
  approved: z.boolean(),
  summary: text,
  criteria: z.array(criterionSchema).optional(),
  conditions: texts.optional(),
  /** The files that the reviewer was given, and those that nobody was. */
  coverage: z
    .object({
      reviewed: texts,
      skipped: z.array(
        z.object({ path: text, why: z.enum(['generated', 'binary', 'submodule', 'too large', 'excluded']) }),
      ),
    })
    .optional(),
});
export type ReviewRecord = z.infer<typeof reviewSchema>;

const callSchema = z.object({
  id: z.int(),
  track,
  role: roleSchema,
  round: z.int(),
  /** The provider's alias, or the agent's name. */
  agent: text,
  /** The prompt, and any diff that went with it as a file. */
  sentBytes: z.int(),
  /** The conversation that it continues, which is of no further use unless this call ends well. */
  resumes: text.optional(),
  providerChoice: providerChoiceSchema.optional(),
});
export type CallRecord = z.infer<typeof callSchema>;

const conversationSchema = z.object({
  /** Names the track, the side and the agent, so that the two sides never share a conversation. */
  key: text,
  id: text,
  /** The last commit that the agent saw, and the folder that it worked in. */
  commit: text,
  folder: text,
  usage: usageSchema,
});
export type Conversation = z.infer<typeof conversationSchema>;

const stepSchema = z.object({ id: text, title: text, dependencies: texts });
export type StepRecord = z.infer<typeof stepSchema>;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), at: z.number(), ...shape });

export const eventSchema = z.discriminatedUnion('type', [
  event('created', {
    version: z.literal(JOURNAL_VERSION),
    id: text,
    origin: originSchema,
    ...configurationSchema.shape,
  }),
  /** The lines above were written in an older format, and those below are in this one. */
  event('upgraded', { version: z.literal(JOURNAL_VERSION) }),
  event('configured', configurationSchema.shape),
  event('moved', { checkout: text, workdir: text }),
  /** A queued run starts from the branch as it is when its turn comes. */
  event('rebased', { base: codeVersionSchema }),
  event('started', {}),
  event('ended', { outcome: outcomeSchema }),
  /** `inTerminal` follows the text there, and may name a flag. */
  event('noticed', { text, inTerminal: text.optional() }),
  event('ran-unconfined', { text }),
  event('remembered', { key: text, value: z.unknown() }),
  event('command-done', {
    id: text,
    refusal: text.optional(),
    mend: actionSchema.optional(),
    failure: text.optional(),
  }),

  /** `documents` are left out while they are the same as before. */
  event('planned', { steps: z.array(stepSchema), documents: planDocumentsSchema.optional() }),
  event('step-skipped', { step: text }),
  event('opened', { opening: openingSchema }),
  event('revised', { track, revision: revisionSchema, findings, remarks }),
  event('reviewed', { track, review: reviewSchema, findings, remarks }),
  event('raised', { track, findings }),
  event('remarked', { track, remarks }),
  event('settled', { track, outcome: outcomeSchema }),
  event('published', { branch: text, commit: text }),
  event('reopened', { track, task: text.optional(), background: text.optional() }),

  event('call-started', { call: callSchema }),
  event('call-active', { id: z.int(), text }),
  event('call-ended', {
    id: z.int(),
    failure: text.optional(),
    usage: usageSchema.optional(),
    conversation: conversationSchema.optional(),
  }),
  event('gate-started', { gate: gateStartSchema }),
  event('gate-ended', { id: z.int(), ...gateEndSchema.shape }),
  event('gate-stopped', { id: z.int() }),
  event('gate-dropped', { command: text }),
  event('gates-renewed', {}),
  event('failures-allowed', { command: text, tests: texts }),
  event('examined', { track, examination: examinationSchema }),
  event('hunk-tried', { track, tree: text, hunk: hunkSchema }),

  event('commented', { text, file: text.optional(), line: z.int().optional() }),
  event('comment-raised', { comment: z.int(), finding: text }),
  event('asked', { question: questionSchema }),
  event('answered', { question: text, answer: answerSchema }),
  event('withdrawn', { question: text }),
  event('waiting', { until: z.number().optional() }),

  event('accepted', { acceptance: acceptanceSchema }),
  event('acceptance-lapsed', { reason: text }),
  event('landing-prepared', { landing: landingSchema }),
  event('landing-failed', { obstacle: obstacleSchema }),
  event('landed', { landing: landingSchema, tag: text.optional() }),
  event('pushed', {}),
  /** The repository is on a forge, where the branch that the run started from may be protected. */
  event('forge-found', { isProtected: z.boolean() }),
  event('pull-request-seen', { pullRequest: pullRequestSchema }),
  /** These need nothing more to be said on the forge. */
  event('posted', { keys: texts }),
  /** Without `landingBase`, it goes back to what it was before that landing. */
  event('undone', { landingBase: text.optional() }),
  event('declined', { reason: text }),
]);
export type Event = z.infer<typeof eventSchema>;

type Untimed<Timed> = Timed extends unknown ? Omit<Timed, 'at'> : never;
export type NewEvent = Untimed<Event>;
