// A plan's steps, where they are plain. Nothing is guessed: a document with no plain steps goes to the plan writer.
import { outlineOf, sourceOf, withParents, type Outline } from './outline.js';
import { checklistSteps } from './plan/checklist.js';
import { DependencyReader, plainId, type Dependencies } from './plan/dependencies.js';
import { fieldOf, filesIn } from './plan/fields.js';
import type { FoundStep } from './plan/found-step.js';
import { labelledSteps, numberedSteps } from './plan/headings.js';

export interface PlanStep extends Dependencies {
  /** Letters, digits, `.`, `_` and `-` only, since it becomes part of a branch name. */
  id: string;
  title: string;
  files: string[];
  /** It is ticked. */
  done: boolean;
  /** The step's whole source. */
  text: string;
  /** Where it begins, from 1. */
  line: number;
}

export interface Plan {
  /** From the front matter. */
  spec?: string;
  /** The text outside the steps. */
  notes: string;
  /** Empty unless they are plain. */
  steps: PlanStep[];
}

const NOT_TO_BUILD = String.raw`rejected|deferred|postponed|cancell?ed|dropped|skipped|future|out of scope|won'?t do`;
const HEADS_OTHER_THAN_WORK = new RegExp(
  String.raw`^[\W\d]*(?:${NOT_TO_BUILD}|(?:options|alternatives)(?: considered)?\W*$|non-goals|roll ?back\b)`,
  'i',
);
const MARKED_AS_NOT_TO_BUILD = new RegExp(String.raw`~~|[([—–] ?(?:${NOT_TO_BUILD})\b[^)\]]{0,20}[)\]]?\W*$`, 'i');

export function parsePlan(text: string): Plan {
  const outline = outlineOf(text);
  const found = plainStepsOf(outline);
  const reader = new DependencyReader(found);
  const steps = found.map((step): PlanStep => ({
    id: step.id,
    title: step.title,
    files: filesIn(fieldOf(step.parts, 'files') ?? []),
    ...reader.read(step, fieldOf(step.parts, 'dependencies')),
    done: step.done,
    text: sourceOf(outline.lines, step.line, step.end),
    line: step.line + 1,
  }));
  const gaps = [0, ...found.map(({ end }) => end)].map((from, at) => outline.lines.slice(from, found[at]?.line));
  const spec = /^spec ?:(.*)/im
    .exec(outline.frontMatter)?.[1]
    ?.trim()
    .replace(/^["'“](.*)["'”]$/, '$1');
  return { ...(spec ? { spec } : {}), notes: gaps.flat().join('\n').trim(), steps };
}

/**
 * Whether a document that nobody called a plan is one. Headings alone do not say so: a tutorial has steps too, and
 * "P1" is also a priority. `name` is that of its file, if it has one.
 */
export function looksLikePlan(text: string, name = ''): boolean {
  const { spec, steps } = parsePlan(text);
  const isCalledPlan = spec !== undefined || /(?:^|[^a-z])(?:plans?|tasks)(?![a-z])/i.test(name);
  const isLaidOut = ({ files, followsEarlier, text }: PlanStep) =>
    files.length > 0 || !followsEarlier || /^\s*(?:[-*+]|\d+\.) \[[ x]\]/im.test(text);
  return steps.length > 0 && (isCalledPlan || steps.some(isLaidOut));
}

function plainStepsOf(outline: Outline): FoundStep[] {
  for (const find of [labelledSteps, numberedSteps, checklistSteps]) {
    const steps = find(outline);
    if (steps.length === 0) continue;
    const isInDoubt = (steps.some(isSetAside) || startsAgain(steps)) && !steps.some((it) => it.isOwnFormat);
    return isInDoubt ? [] : steps;
  }
  return [];
}

/** Which of such a plan's steps are wanted takes a reader to tell. */
function isSetAside({ title, under }: FoundStep): boolean {
  const headings = withParents(under).flatMap((section) => (section.level > 1 ? section.title : []));
  return (
    headings.some((heading) => HEADS_OTHER_THAN_WORK.test(heading)) ||
    [title, ...headings].some((heading) => MARKED_AS_NOT_TO_BUILD.test(heading))
  );
}

/** An id that comes again under another heading is a second list, or a summary of the first. */
function startsAgain(steps: readonly FoundStep[]): boolean {
  const lastPlace = new Map(steps.map(({ id, under }) => [plainId(id), under]));
  return steps.some(({ id, under }) => lastPlace.get(plainId(id)) !== under);
}
