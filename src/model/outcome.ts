import * as z from 'zod';

export const verdictSchema = z.enum(['APPROVED', 'ARBITRATED', 'REJECT', 'NOT_VERIFIED', 'PAUSED', 'STOPPED', 'ERROR']);
export type Verdict = z.infer<typeof verdictSchema>;

/** Why work ended. The engine goes by these codes, and never by the message beside them. */
const outcomeCodeSchema = z.enum([
  'APPROVED',
  'ARBITRATED',

  'ABORTED',
  'BLOCKED',
  'CHANGES_REQUESTED',
  'DECLINED',
  'EMPTY_DIFF',
  'FINDINGS_OPEN',
  'GATE_FAILED',
  'NOT_APPROVED',
  'NOTHING_PASSED',
  'STEP_REJECTED',
  'UNREVIEWED',

  'TOO_MANY_FINDINGS',
  'UNREADABLE_REPLY',

  'BUDGET',
  'QUESTION',
  'QUEUE_BUDGET',

  'INTERRUPTED',
  'NOT_CONFIRMED',
  'STOPPED',
  'UNFINISHED',

  'AGENT_FAILED',
  'BRANCH_IN_USE',
  'DIFF_TOO_LARGE',
  'DISK_FULL',
  'ERROR',
  'GATE_CANNOT_START',
  'INPUT_TOO_LARGE',
  'NO_AGENT',
  'NO_PROVIDER',
  'OUTPUT_TOO_LARGE',
  'QUEUE_GAVE_UP',
  'SANDBOX_FAILED',
  'SETUP_FAILED',
  'TIMEOUT',
  'UNREADABLE',
  'WRITE_REFUSED',
]);
export type OutcomeCode = z.infer<typeof outcomeCodeSchema>;

export const outcomeSchema = z.object({
  verdict: verdictSchema,
  code: outcomeCodeSchema,
  message: z.string(),
  /** After a refused write: the path to open in the sandbox. */
  toAllow: z.string().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const outcome = (verdict: Verdict, code: OutcomeCode, message: string): Outcome => ({ verdict, code, message });

export const isApproved = (ended: { verdict: string } | undefined): boolean =>
  ended?.verdict === 'APPROVED' || ended?.verdict === 'ARBITRATED';

/** The work was approved or rejected, and did not just stop on the way. */
export const isDecided = (ended: Outcome | undefined): boolean => isApproved(ended) || ended?.verdict === 'REJECT';

/** As reports give it: the code, a colon and the message. */
export const reasonOf = ({ code, message }: Outcome): string => `${code}: ${message}`;

/** Ends the work in hand before it has a verdict of its own. `resume` takes it up where it was. */
export class Halt extends Error {
  readonly outcome: Outcome;

  constructor(verdict: Verdict, code: OutcomeCode, message: string) {
    super(message);
    this.outcome = outcome(verdict, code, message);
  }
}
