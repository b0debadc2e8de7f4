// The task of a step's track. It holds the step as written, by which a later reading of the plan knows it again.
import type { PlanStep } from '../plan.js';
import type { SpecItem } from '../spec-items.js';
import { withoutTicks } from './boxes.js';

const OPENING = 'This is one step of a plan. Other steps do the rest, so judge and build only what this one describes.';
const ITS_PART = '\n\nIt does its part of these:\n\n';

/** `items` are the spec's requirements and criteria that the step names. */
export function taskOfStep({ text }: PlanStep, items: readonly SpecItem[]): string {
  const list = items.map((item) => `- ${item.id}: ${item.text}`).join('\n');
  return `${OPENING}\n\n${text}${list && ITS_PART + list}`;
}

export const stepTextIn = (task: string): string => task.slice(OPENING.length).split(ITS_PART)[0]?.trim() ?? '';

export const isTaskOf = ({ text }: PlanStep, task: string): boolean =>
  withoutTicks(stepTextIn(task)) === withoutTicks(text);
