import * as z from 'zod';
import { assumptionsOf } from '../model/assumptions.js';
import { proofStatusSchema, raisedFindingSchema, rank } from '../model/finding.js';
import { obstacleOf, outcomeOf } from '../model/life.js';
import { outcome, reasonOf, verdictSchema } from '../model/outcome.js';
import { providerChoiceSchema } from '../model/providers.js';
import { criterionSchema } from '../model/replies.js';
import { skippedChecksOf } from '../model/skipped-checks.js';
import {
  branchOf,
  findingsOf,
  hasLanded,
  headOf,
  MAIN,
  openQuestions,
  roundOf,
  stepIdOf,
  trackOf,
  type RunState,
} from '../model/state.js';
import { PHASES } from '../model/summary.js';
import { questionSchema } from '../model/question.js';
import { sumUsage, usageSchema } from '../model/usage.js';
import { reportsFolder } from './folder.js';
import { gateFieldsOf, gateFieldsSchema } from './gates.js';

const text = z.string();
const texts = z.array(text);

/** Published as schemas/final.schema.json. */
export const finalSchema = () =>
  z.object({
    run: text.describe('<feature>/<N>'),
    verdict: verdictSchema,
    reason: text.describe('A code, a colon and a sentence.'),
    loops: z.int().describe('Fix and verify rounds used.'),
    branch: text,
    merged: z.boolean().describe('The whole change has landed.'),
    arbitrated: z.boolean(),
    override: z.boolean().describe('The user landed it without an approval.'),
    conditions: texts,
    assumptions: texts.describe('What the builder and the fixer decided where the task was silent.'),
    artifacts_dir: text,
    base: text,
    head: text,
    landed: text.optional().describe('The commit on the parent branch.'),
    tag: text.optional(),
    pull_request: text.optional().describe('The address of the pull request that the run opened, or reviewed.'),
    obstacle: z.object({ code: text, message: text }).optional().describe('Why it did not land.'),
    findings: z.array(
      raisedFindingSchema.omit({ raisedBy: true, members: true, fingerprint: true }).extend({
        step: text.optional(),
        round: z.int(),
        raised_by: texts,
        proof_status: proofStatusSchema.nullable(),
        thread: z.array(z.object({ round: z.int(), by: text, action: text, text })),
      }),
    ),
    criteria: z.array(criterionSchema),
    ...gateFieldsSchema(),
    dropped_gates: texts,
    skipped_checks: z
      .array(z.object({ name: text, step: text, why: text }))
      .describe("Steps of the project's CI that were not run."),
    reviewed_files: texts,
    unreviewed_files: z.array(z.object({ path: text, why: text })),
    left_out: texts.describe('Files that agents left, which are never committed.'),
    notices: texts,
    unconfined: z.string().optional().describe('Why gates or commands ran with no sandbox.'),
    questions: z.array(questionSchema).describe('Those that wait for an answer.'),
    provider_history: z.array(providerChoiceSchema),
    usage: usageSchema.extend({
      phases: z.record(text, usageSchema),
      calls: z.array(
        usageSchema.extend({
          role: text,
          agent: text,
          round: z.int(),
          step: text.optional(),
          sent_bytes: z.int(),
          seconds: z.number(),
        }),
      ),
    }),
    steps: z.array(z.object({ id: text, verdict: z.enum([...verdictSchema.options, 'SKIPPED']) })),
  });
export type Final = z.infer<ReturnType<typeof finalSchema>>;

export function finalOf(state: RunState): Final {
  const ended = outcomeOf(state) ?? outcome('STOPPED', 'UNFINISHED', 'The run has not come to an end.');
  const { verdict } = ended;
  const main = trackOf(state);
  const landing = state.landings.at(-1);
  const coverage = main?.reviews.at(-1)?.coverage;
  const trackIds = new Map(state.tracks.flatMap(({ id, findings }) => findings.map((finding) => [finding, id])));
  const rulings = state.tracks
    .flatMap(({ reviews }) => reviews.slice(-1))
    .filter(({ role, approved }) => role === 'judge' && approved);
  return {
    run: state.id,
    verdict,
    reason: reasonOf(ended),
    loops: state.tracks.reduce((sum, track) => sum + roundOf(track), 0),
    branch: branchOf(state.id),
    merged: hasLanded(state),
    pull_request: state.pullRequest?.url,
    arbitrated: verdict === 'ARBITRATED',
    override: state.landings.some(({ override }) => override),
    conditions: rulings.flatMap(({ conditions = [] }) => conditions),
    assumptions: assumptionsOf(state),
    artifacts_dir: reportsFolder(state),
    base: (main?.base ?? state.origin.base).commit,
    head: (main ? headOf(main) : state.origin.base).commit,
    landed: landing?.target === 'branch' ? landing.after : undefined,
    tag: landing?.tag,
    obstacle: obstacleOf(state),
    findings: rank(findingsOf(state)).map((finding) => {
      const { raisedBy, raisedAs, members, fingerprint, proofStatus, thread, seq, triage, ...rest } = finding;
      const turns = thread.map(({ round, by, action, text }) => ({ round, by, action, text }));
      return {
        ...rest,
        step: stepIdOf(trackIds.get(finding) ?? MAIN),
        raised_by: raisedBy,
        proof_status: proofStatus ?? null,
        thread: turns,
      };
    }),
    criteria: main?.reviews.findLast(({ criteria }) => criteria)?.criteria ?? [],
    ...gateFieldsOf(state),
    dropped_gates: state.droppedGates,
    skipped_checks: skippedChecksOf(state).map(({ name, step, why }) => ({ name, step, why })),
    reviewed_files: coverage?.reviewed ?? [],
    unreviewed_files: coverage?.skipped ?? [],
    left_out: [...new Set(state.tracks.flatMap(({ revisions }) => revisions.flatMap(({ leftOut }) => leftOut)))],
    notices: state.notices,
    unconfined: state.unconfined,
    questions: openQuestions(state),
    provider_history: state.calls.flatMap(({ providerChoice }) => providerChoice ?? []),
    usage: usageOf(state),
    steps: state.steps.map(({ id, skipped }) => ({
      id,
      verdict: skipped ? 'SKIPPED' : (trackOf(state, id)?.outcome?.verdict ?? unfinished(state, id)),
    })),
  };
}

/** A step with no verdict of its own shares the run's fate if it had begun. */
function unfinished(state: RunState, id: string): Final['steps'][number]['verdict'] {
  const verdict = outcomeOf(state)?.verdict ?? 'STOPPED';
  return trackOf(state, id) || verdict === 'PAUSED' ? verdict : 'SKIPPED';
}

function usageOf({ calls }: RunState): Final['usage'] {
  const total = (some: typeof calls) => sumUsage(some.map(({ usage }) => usage));
  const phases = [...new Set(calls.map(({ role }) => PHASES[role]))];
  return {
    ...total(calls),
    phases: Object.fromEntries(
      phases.map((phase) => [phase, total(calls.filter(({ role }) => PHASES[role] === phase))]),
    ),
    calls: calls.map(({ role, agent, round, track, sentBytes, at, endedAt = at, usage }) => ({
      role,
      agent,
      round,
      step: stepIdOf(track),
      sent_bytes: sentBytes,
      seconds: (endedAt - at) / 1000,
      ...usage,
    })),
  };
}
