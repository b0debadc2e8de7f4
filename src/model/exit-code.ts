import { isAtLeast, isLeftOpen, severitySchema, stands } from './finding.js';
import { obstacleOf, outcomeOf } from './life.js';
import { isApproved } from './outcome.js';
import { findingsOf, type RunState } from './state.js';

export const EXIT = { done: 0, unfinished: 1, usage: 2, rejected: 3, arbitrated: 4, paused: 5 } as const;

const SYNONYMS: Record<string, string> = { critical: 'blocker', high: 'major', medium: 'minor', low: 'nit' };

export function exitCodeOf(state: RunState): number {
  const outcome = outcomeOf(state);
  if (obstacleOf(state)) return EXIT.unfinished;
  if (outcome?.verdict === 'PAUSED') return EXIT.paused;
  if (outcome?.verdict === 'REJECT' || outcome?.code === 'NO_PROVIDER') return EXIT.rejected;
  if (!isApproved(outcome)) return EXIT.unfinished;
  const left = findingsOf(state).some(isLeftOpen);
  if (left || matchesFailOn(state)) return EXIT.rejected;
  return outcome?.verdict === 'ARBITRATED' ? EXIT.arbitrated : EXIT.done;
}

/** Looks at the findings that still stand: open ones and notes. */
function matchesFailOn(state: RunState): boolean {
  const standing = findingsOf(state).filter(stands);
  return (state.settings.failOn?.split(',') ?? []).some((rule) => {
    const level = rule.trim().split(':')[1] ?? 'nit';
    return standing.some(({ severity }) => isAtLeast(severity, severitySchema.parse(SYNONYMS[level] ?? level)));
  });
}
