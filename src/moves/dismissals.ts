import { isAtLeast, type Finding, type ReportedFinding } from '../model/finding.js';
import { isSameFinding } from '../model/similarity.js';
import { hashOf } from '../store/hash.js';
import { readMemory, updateMemory, type Dismissal } from '../store/memory.js';
import type { Run } from './run.js';

export const dismissalsOf = (run: Run): Dismissal[] => readMemory(run.repository.commonDir).dismissals;

/** A graver report of what was dismissed is news. */
export const matchDismissal = (dismissals: readonly Dismissal[], finding: ReportedFinding): Dismissal | undefined =>
  dismissals.find((it) => isAtLeast(it.severity, finding.severity) && isSameFinding(it, finding));

/** For the engine's own findings, whose wording is fixed: only the very same one counts. */
export const isDismissed = (run: Run, { file, summary, evidence }: ReportedFinding): boolean =>
  dismissalsOf(run).some((it) => it.file === file && it.summary === summary && it.evidence === evidence);

export function rememberDismissal(
  run: Run,
  { severity, file, line, summary, evidence }: Finding,
  reason: string,
): Promise<void> {
  const id = `D-${hashOf(file, summary, evidence).slice(0, 6)}`;
  return updateMemory(run.repository.commonDir, ({ dismissals }) => ({
    dismissals: [...dismissals.filter((it) => it.id !== id), { id, severity, file, line, summary, evidence, reason }],
  }));
}
