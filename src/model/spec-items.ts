// A spec's requirements and acceptance criteria.
import { outlineOf, withParents, withSubsections, type Section, type TextLine } from './outline.js';
import { boxIn } from './plan/boxes.js';

export interface SpecItem {
  id: string;
  text: string;
}

/** A criterion in a list may have no id of its own. */
interface Found {
  id?: string;
  text: string;
}

const ID = /^([*_`[(]{0,3})(R|AC)(-?\d{1,9}(?:\.\d{1,9}){0,3}[a-z]?)(?![a-z\d])[*_`\])]{0,3}/i;
const SEPARATOR = /^\s{0,9}(?:[:：.|—–]|-(?= ))[*_]{0,3}/;
/** What follows an id that is mentioned, not defined. */
const MENTION = /^(?:[,'’/]|-\w|[–—]\d|\s?[–—]\s?(?:R|AC)-?\d|\s(?:and|or|to|through)\s)/;
const ACCEPTANCE = /acceptance|acceptation|aceptaci|aceita[çc]|akzeptanz|验收|受け?入れ?(?:基準|条件)/i;
const LABEL = /^(?:[^:：]{1,60}[:：][*_]{0,3}|[*_]{2}[^*_]{1,60}[*_]{2}|acceptance \w+)$/i;
const SCENARIO = /^scenario ?:/i;
/** Most tasks are a sentence or two, and need not be parsed. */
const MAY_HAVE_ITEMS = new RegExp(String.raw`(?:R|AC)-?\d|scenario|${ACCEPTANCE.source}`, 'i');

export const requirementsOf = (spec: string): SpecItem[] => itemsOf(spec).filter(({ id }) => id.startsWith('R'));

export const criteriaOf = (spec: string): SpecItem[] => itemsOf(spec).filter(({ id }) => id.startsWith('AC'));

/** A document's title speaks of its subject, which may well be the acceptance of an invitation. */
export const speaksOfAcceptance = ({ title, level }: Section): boolean =>
  level === 1 ? /acceptance(?: criteria|\W*$)/i.test(title) : ACCEPTANCE.test(title);

/** Each id once. Criteria that have none get the first numbers that are free. */
function itemsOf(spec: string): SpecItem[] {
  if (!MAY_HAVE_ITEMS.test(spec)) return [];
  const found = outlineOf(spec).sections.flatMap(itemsIn);
  const taken = new Set(found.map(({ id }) => id));
  let number = 0;
  const freeId = (): string => {
    while (taken.has(`AC${++number}`));
    return `AC${number}`;
  };
  const items = new Map<string, SpecItem>();
  for (const { id = freeId(), text } of found) {
    if (!items.has(id)) items.set(id, { id, text: text.replaceAll('**', '').trim() });
  }
  return [...items.values()];
}

function itemsIn(section: Section): Found[] {
  if (isScenario(section)) {
    const lines = withSubsections(section).flatMap(({ body }) => body.map(({ text }) => text));
    return [{ text: `${section.title.replace(SCENARIO, '').trim()}: ${lines.join(' ')}` }];
  }
  const heading = definitionIn(section.title, true);
  const items = heading ? [heading] : [];
  // The list below "### AC1: …" only spells that criterion out.
  const listsCriteria = !heading && withParents(section).some(speaksOfAcceptance);
  /** The item that further lines belong to, and the line that began it. A heading's item has none, and takes all. */
  let open: { item: Found; line?: TextLine } | undefined = heading && { item: heading };
  /** Below a label such as "Acceptance:", how many lists that label is in. */
  let labelDepth: number | undefined;

  for (const line of section.body) {
    if (open?.line && !isPartOf(open.line, line)) open = undefined;
    if (labelDepth !== undefined && line.starts && line.depth <= labelDepth) labelDepth = undefined;

    const text = boxIn(line.text)?.text ?? line.text;
    const isListed = line.starts === 'item' && !open?.line && (listsCriteria || labelDepth !== undefined);
    const item = definitionIn(text, line.starts === 'item') ?? (isListed && text ? { text } : undefined);
    if (item) {
      items.push(item);
      open = { item, line };
    } else if (LABEL.test(text) && ACCEPTANCE.test(text)) {
      // Markdown joins a line to the list right above it, but a label that is typed there is not part of that list.
      labelDepth = line.starts ? line.depth : 0;
      open = undefined;
    } else if (open) {
      open.item.text += ` ${text}`;
    }
  }
  return items;
}

/** It continues the first line, is in a list below it, or is a further paragraph of the same item. */
const isPartOf = (first: TextLine, { starts, depth }: TextLine): boolean =>
  !starts || depth > first.depth || (starts === 'paragraph' && depth === first.depth && depth > 0);

/** OpenSpec gives a requirement's criteria as scenarios. Those of a removed one no longer hold. */
const isScenario = (section: Section): boolean =>
  SCENARIO.test(section.title) &&
  /^requirement\b/i.test(section.parent?.title ?? '') &&
  !withParents(section).some(({ title }) => /^removed\b/i.test(title));

/** Such as "AC1: …". `standsOut` says that the text begins a heading or an item, where no colon is needed. */
function definitionIn(line: string, standsOut: boolean): Found | undefined {
  const text = line.replace(/^\|\s*/, '');
  const [matched, emphasis, kind = '', number = ''] = ID.exec(text) ?? [];
  if (!matched) return undefined;
  const rest = text.slice(matched.length);
  const isMarked = standsOut || emphasis !== '' || SEPARATOR.test(rest.replace(/^ \([^()]*\)/, ''));
  if (!isMarked || MENTION.test(rest)) return undefined;
  return { id: kind.toUpperCase() + number, text: rest.replace(SEPARATOR, '').replace(/ ?\|$/, '') };
}
