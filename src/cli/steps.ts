import type { StepRecord } from '../model/events.js';
import { counted, listed, oneLine } from '../model/words.js';

const MOST_STEPS = 50;

/** The steps and their order, which the user sees before any agent works on them. */
export function describeSteps(steps: readonly StepRecord[]): string {
  const lines = steps.slice(0, MOST_STEPS).map(({ id, title, dependencies }) => {
    const after = dependencies.length > 0 ? ` (after ${listed(dependencies)})` : '';
    return `  ${id}: ${oneLine(title, 80)}${after}`;
  });
  const more = steps.length > MOST_STEPS ? [`  and ${steps.length - MOST_STEPS} more`] : [];
  return [`${counted(steps.length, 'step')}:`, ...lines, ...more].join('\n');
}
