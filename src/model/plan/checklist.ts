// Steps that are the items of a numbered checklist: "- [ ] 1. …", "1. [ ] …" or "- [ ] T001 …".
import { withParents, type Outline, type Section, type TextLine } from '../outline.js';
import { speaksOfAcceptance } from '../spec-items.js';
import { oneLine } from '../words.js';
import { boxIn, isTicked } from './boxes.js';
import type { FoundStep } from './found-step.js';

interface Item {
  id: string | undefined;
  title: string;
  line: number;
  lines: TextLine[];
}

const NUMBERED = /^(?:(?:step|task) )?(T?\d{1,9}(?:\.\d{1,9}){0,3}[a-z]?)(?:[.:)]| [—–-])? /i;

export function checklistSteps({ sections }: Outline): FoundStep[] {
  const lists = sections
    .filter((section) => !withParents(section).some(speaksOfAcceptance))
    .map((section) => ({ section, items: itemsOf(section) }))
    .filter(({ items }) => items.some(({ id }) => id !== undefined));
  // An item with no number, among those with one, is work that no step would do.
  if (lists.some(({ items }) => items.some(({ id }) => id === undefined))) return [];

  return lists.flatMap(({ section, items }) =>
    items.map(({ id = '', title, line, lines }, index) => ({
      id,
      title: oneLine(title),
      line,
      end: items[index + 1]?.line ?? section.children[0]?.line ?? section.end,
      parts: [{ title: '', body: lines }],
      under: section,
      done: isTicked('', lines),
      isOwnFormat: false,
    })),
  );
}

/** The outermost boxes, each with the lines below it. Item 2.1 belongs to item 2, indented or not. */
function itemsOf({ body }: Section): Item[] {
  const items: Item[] = [];
  for (const line of body) {
    const item = line.starts === 'item' && line.depth === 1 ? itemAt(line) : undefined;
    const last = items.at(-1);
    const isPart = last?.id !== undefined && item?.id?.startsWith(`${last.id}.`);
    if (item && !isPart) items.push(item);
    else last?.lines.push(line);
  }
  return items;
}

function itemAt(line: TextLine): Item | undefined {
  const text = boxIn(line.text)?.text.replaceAll('**', '');
  if (text === undefined) return undefined;
  const [numbering = '', id = line.number] = NUMBERED.exec(text) ?? [];
  return { id, title: text.slice(numbering.length), line: line.line, lines: [line] };
}
