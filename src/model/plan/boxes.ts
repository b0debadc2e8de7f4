// Check boxes, by which other tools keep track of what is done.
import type { TextLine } from '../outline.js';

export interface Box {
  ticked: boolean;
  /** Kiro marks these with a star after the box. */
  optional: boolean;
  /** What follows the box. */
  text: string;
}

/** Besides empty and ticked, a box may say "under way" with a dash or a tilde. */
const BOX = /^\[([ x✓✔~-]?)\](?![(:[])(\\?\*(?= ))?\s*/i;

export function boxIn(text: string): Box | undefined {
  const [matched, mark = '', star] = BOX.exec(text) ?? [];
  if (matched === undefined) return undefined;
  return { ticked: /[x✓✔]/i.test(mark), optional: star !== undefined, text: text.slice(matched.length) };
}

export const boxesIn = (lines: readonly TextLine[]): Box[] =>
  lines.flatMap(({ text, starts }) => (starts === 'item' && boxIn(text)) || []);

const ENDS_WITH_TICK = /(?:[✅✔✓☑]\ufe0f? ?(?:(?:done|completed?)\b.{0,60})?|[([](?:done|completed?)[)\]])[*_]{0,2}$/iu;

/** One open box outweighs every tick: a step that is built twice changes nothing, but one that is left out is lost. */
export function isTicked(heading: string, body: readonly TextLine[]): boolean {
  const boxes = [boxIn(heading) ?? [], boxesIn(body)].flat();
  if (boxes.some(({ ticked, optional }) => !ticked && !optional)) return false;
  return boxes.some(({ ticked }) => ticked) || ENDS_WITH_TICK.test(heading);
}

/** Ticking a step does not make it another step. */
export const withoutTicks = (text: string): string => text.replace(/\[[x✓✔~-]\]/gi, '[ ]');
