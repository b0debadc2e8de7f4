import type { Dismissal } from '../model/dismissal.js';
import { Refusal, UsageError } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { isSameFinding } from '../model/similarity.js';
import { findingsOf } from '../model/state.js';
import { readMemory, updateMemory } from '../store/memory.js';
import type { Runs } from './runs.js';

export const listDismissals = (runs: Runs): Dismissal[] => readMemory(runs.repository.commonDir).dismissals;

/** Forgets a dismissal, and opens its finding again in each run that has not landed. */
export async function withdrawDismissal(runs: Runs, id: string): Promise<void> {
  const dismissal = listDismissals(runs).find((it) => it.id === id);
  if (!dismissal) throw new UsageError(`There is no dismissal ${id}.`);
  // The runs come first: if this is cut short, the dismissal is still there to be withdrawn again.
  for (const run of runs.list().filter(({ status }) => status !== 'landed' && status !== 'unreadable')) {
    for (const finding of findingsOf(runs.read(run.id)).filter((it) => isDismissedBy(dismissal, it)))
      await runs.send(run.id, { type: 'reopen', finding: finding.id }).catch(unlessRefused);
  }
  await updateMemory(runs.repository.commonDir, ({ dismissals }) => ({
    dismissals: dismissals.filter((it) => it.id !== id),
  }));
}

function isDismissedBy(dismissal: Dismissal, finding: Finding): boolean {
  const remark = finding.thread.findLast(({ status }) => status);
  if (remark?.status !== 'dismissed') return false;
  if (remark.dismissal !== undefined) return remark.dismissal === dismissal.id;
  // A journal of format 1 does not name the dismissal.
  const isSame =
    finding.summary === dismissal.summary ? finding.file === dismissal.file : isSameFinding(dismissal, finding);
  return remark.text === dismissal.reason && isSame;
}

/** A refusal means that somebody else has just opened the finding. */
function unlessRefused(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}
