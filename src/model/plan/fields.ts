// The labelled lines of a step, such as "- **Files:** [a.ts, b.ts]".
import type { Section } from '../outline.js';

const LABELS = {
  files:
    /^(?:(?:affected|target|new|modified) )?files?(?:\(s\))?(?: (?:to|touched|changed|affected|modified|created)\b.*)?$/i,
  dependencies: /^(?:dependenc(?:y|ies)|depends(?:[ _-]?(?:up)?on)?|deps|prerequisites?|blocked by)$/i,
};
const LABELLED =
  /^\|? ?[*_`]{0,3}([\p{L}][\p{L} ()/_-]{1,40}?)[*_`]{0,3} ?(?:[:：|](?![\\/])(?:[*_]{1,3}(?=\s|$|[[`\w]))?|(?<=\*\*)(?: [—–-])?(?= |$)|$)/u;
const OTHER_LABEL = /^(?:description|tests?|risks?|notes?|covers|requirements)$/i;

export const NONE =
  /^(?:(?:none|n\/?a|nil|null|nothing|no(?: dependenc\w+| files?|(?! \w)))(?![\w/]|[.-]\w)|[-—–.]*$)/i;

const isField = (label = ''): boolean => LABELS.files.test(label) || LABELS.dependencies.test(label);

/** A field's lines: what follows its label, and the list or the lines below it. */
export function fieldOf(
  sections: readonly Pick<Section, 'title' | 'body'>[],
  name: keyof typeof LABELS,
): string[] | undefined {
  let values: string[] | undefined;
  for (const { title, body } of sections) {
    if (LABELS[name].test(title.replace(/[*_:：]/g, '').trim())) {
      values ??= [];
      for (const { text } of body) values.push(text);
      continue;
    }
    let open: { depth: number; value: string } | undefined;
    for (const { text, depth } of [{ text: title, depth: 0 }, ...body]) {
      const [matched = '', label = ''] = LABELLED.exec(text) ?? [];
      const value = text
        .slice(matched.length)
        .replace(/\|$|(?<=\w)\*\*$/, '')
        .trim();
      if (LABELS[name].test(label) && (!open || depth <= open.depth)) {
        open = { depth, value };
        (values ??= []).push(value);
      } else if (open && continues(open, depth, matched, label)) {
        if (depth === open.depth && open.value) open.value = text;
        values?.push(text);
      } else {
        open = undefined;
      }
    }
  }
  return values;
}

function continues(open: { depth: number; value: string }, depth: number, matched: string, label: string): boolean {
  if (OTHER_LABEL.test(label) || isField(label)) return false;
  if (depth > open.depth) return true;
  return depth === open.depth && !/[:：|]/.test(matched) && /^$|[,[]$/.test(open.value);
}

/** Paths keep their own brackets, as in `app/(shop)/[id].tsx`. */
export function filesIn(values: readonly string[]): string[] {
  const whole = values.join('\n').trim();
  const list = whole.startsWith('[') && !whole.includes('](') ? whole.replace(/^\[|\]\.?$/g, '') : whole;
  const paths = list.split('\n').flatMap((line) => {
    const quoted = line.match(/`[^`]+`/g);
    if (quoted) return quoted;
    const bare = line.replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1').replace(/(?:^| )\([^()]*\)(?!\/)/g, '');
    return bare
      .split(/[,;，、]| and /)
      .map(
        (item) => item.replace(/^ ?(?:create|modify|edit|add|new|delete|test):? /i, '').split(/ [—–-] |: /)[0] ?? '',
      );
  });
  const tidy = paths.map((path) =>
    path
      .trim()
      .replace(/^[`"'“‘]|[`"'”’]?\.?$/g, '')
      .replaceAll('\\', '/')
      .replace(/^\.\/|:\d+(?:-\d+)?$/g, ''),
  );
  return [...new Set(tidy.filter((path) => !NONE.test(path)))];
}
