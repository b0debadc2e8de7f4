// Steps that are headings: "P1: …", "Task 1: …", or "1. …" over a checklist.
import { BOLD_LEVEL, withParents, withSubsections, type Outline, type Section } from '../outline.js';
import { boxesIn, isTicked } from './boxes.js';
import { fieldOf } from './fields.js';
import type { FoundStep } from './found-step.js';

interface Heading {
  section: Section;
  id: string;
  title: string;
  /** `own` is this product's `P1`. A `phase` may be a group of steps. The others count only by what is below them. */
  kind: 'own' | 'task' | 'phase' | 'numbered' | 'named';
}

const NUMBER = String.raw`\d{1,9}(?:[.-]\d{1,9}){0,3}[a-z]?`;
const idAfter = (word: string, id: string) => new RegExp(String.raw`^${word}(${id})(?![\p{L}\d_])`, 'iu');
const KINDS: [Heading['kind'], RegExp][] = [
  ['own', idAfter(String.raw`(?:step |(?:step )?\d{1,3}[.):] \W{0,4})?`, `P[-_]?${NUMBER}`)],
  ['task', idAfter('(?:step|task)[ #_-]{0,2}', `(?:[a-z]{1,4}-?)?${NUMBER}`)],
  ['phase', idAfter('phase[ #]{0,2}', NUMBER)],
  ['numbered', idAfter(String.raw`(?:\p{L}{1,12} )?`, `(?:[a-z]{1,4}-?)?${NUMBER}`)],
  ['named', /^([a-z][\w-]{0,40}) ?:/i],
];

/** Headings that call themselves steps. Bold lines count only where no real heading does. */
export function labelledSteps({ sections }: Outline): FoundStep[] {
  const labelled = headingsIn(sections).filter(({ kind }) => ['own', 'task', 'phase'].includes(kind));
  const real = labelled.filter(({ section }) => section.level < BOLD_LEVEL);
  const headings = real.length > 0 ? real : labelled;
  const own = headings.filter(({ kind }) => kind === 'own');
  const others = headings.filter(({ kind, section }) => kind !== 'own' && !isTitle(section));
  return toSteps(own.length > 0 ? withoutParts(own) : tasksOrPhases(others));
}

/** Headings with a number or a name, if each one of their kind has a checklist or states its dependencies. */
export function numberedSteps({ sections }: Outline): FoundStep[] {
  const headings = headingsIn(sections).filter(({ section }) => section.level < BOLD_LEVEL && !isTitle(section));
  const isWork = ({ section, kind }: Heading) =>
    statesDependencies(section) || (kind === 'numbered' && boxesIn(linesOf(section)).length > 0);
  for (const kind of ['numbered', 'named']) {
    for (let level = 1; level < BOLD_LEVEL; level++) {
      const peers = headings.filter((it) => it.kind === kind && it.section.level === level);
      if (peers.length > 0 && peers.every(isWork)) return toSteps(peers);
    }
  }
  return [];
}

const linesOf = (section: Section) => withSubsections(section).flatMap(({ body }) => body);

const statesDependencies = (section: Section): boolean =>
  fieldOf(withSubsections(section), 'dependencies') !== undefined;

/** "# Phase 2: Sign-in" above a whole document names it. */
const isTitle = ({ level, parent }: Section): boolean => level === 1 && parent?.children.length === 1;

/** For each heading, those of the list that it is below. */
function enclosing(headings: readonly Heading[]): (heading: Heading) => Heading[] {
  const bySection = new Map(headings.map((heading) => [heading.section, heading]));
  return ({ section }) => withParents(section.parent).flatMap((parent) => bySection.get(parent) ?? []);
}

/** P2.1 below P2 is a part of that step. */
function withoutParts(headings: readonly Heading[]): Heading[] {
  const above = enclosing(headings);
  return headings.filter((heading) => !above(heading).some(({ id }) => heading.id.startsWith(`${id}.`)));
}

/** A phase gives way to the tasks in it, unless their numbers start again in each phase. A task keeps its parts. */
function tasksOrPhases(headings: readonly Heading[]): Heading[] {
  const above = enclosing(headings);
  const outermost = headings.filter((heading) => above(heading).length === 0);
  const tasks = headings.filter((it) => it.kind === 'task' && above(it).every(({ kind }) => kind === 'phase'));
  const groups = new Set(tasks.flatMap(above));
  const steps = [...new Set([...outermost, ...tasks])].filter((heading) => !groups.has(heading));
  const isUnique = new Set(steps.map(({ id }) => id)).size === steps.length;
  return isUnique ? steps.sort((a, b) => a.section.line - b.section.line) : outermost;
}

function toSteps(headings: readonly Heading[]): FoundStep[] {
  return headings.map(({ section, id, title, kind }, index) => {
    // A step ends at the next one, even if that was typed with more hashes.
    const end = Math.min(section.end, headings[index + 1]?.section.line ?? Infinity);
    const parts = withSubsections(section).filter(({ line }) => line < end);
    const body = parts.flatMap((part) => part.body);
    const done = isTicked(section.title, body);
    return { id, title, line: section.line, end, parts, under: section.parent, done, isOwnFormat: kind === 'own' };
  });
}

const headingsIn = (sections: readonly Section[]): Heading[] => sections.flatMap((it) => headingOf(it) ?? []);

function headingOf(section: Section): Heading | undefined {
  const text = section.title
    .slice(0, 1000)
    .normalize('NFKC')
    .replace(/\*\*|^__|__(?=[:\s]|$)/g, '')
    .replace(/^(?:\[[ x]\])?[^\p{L}\p{N}]*/iu, '');
  for (const [kind, pattern] of KINDS) {
    const [matched, id] = pattern.exec(text) ?? [];
    if (matched === undefined || id === undefined) continue;
    const title = text.slice(matched.length).replace(/^[`*_\])]*[\s:.)—–|、-]*/, '');
    return { section, id, title: title.trim() || id, kind };
  }
  return undefined;
}
