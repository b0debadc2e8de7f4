// A commit hook that objects to the change itself is one more gate, so its output goes to the fixer. Once.
import type { Blocked } from '../../git/checkout.js';
import { assignIds, type Proposed } from '../../model/intake.js';
import { acceptanceOf } from '../../model/life.js';
import { isApproved } from '../../model/outcome.js';
import { isSeated } from '../../model/seating.js';
import { findingsOf, headOf, trackOf } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import type { Run } from '../run.js';

/** Whether the run has another round to make. */
export function sendHookToFixer(run: Run, { hookRefusesChange, message }: Blocked): boolean {
  const { state } = run;
  const main = trackOf(state);
  const acceptance = acceptanceOf(state);
  if (!hookRefusesChange || !main || main.findings.some(({ origin }) => origin === 'hook')) return false;
  // A fix would be to the whole approved change, which is not what such an Accept is about.
  const isOwnChoice = [acceptance?.override, acceptance?.only, acceptance?.steps].some(Boolean);
  if (isOwnChoice || !isApproved(main.outcome) || !isSeated(state.settings, traitsOf(main).fixer)) return false;

  const finding: Proposed = {
    id: 'hook',
    origin: 'hook',
    severity: 'major',
    summary: "The repository's commit hook refuses the change",
    evidence: message,
    recommendation: 'Mend what the hook names. Leave the hook and its settings as they are.',
    raisedBy: ['engine'],
    status: 'open',
    commit: headOf(main).commit,
  };
  run.record(
    { type: 'raised', track: main.id, findings: assignIds([finding], findingsOf(state)) },
    { type: 'reopened', track: main.id },
    ...(acceptance ? [{ type: 'acceptance-lapsed' as const, reason: message }] : []),
  );
  return true;
}
