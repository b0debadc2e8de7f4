// .adveloop/deliverables.md: "## 1. Name", a "Mode:" line and a description for each deliverable.
import { UsageError } from './errors.js';
import { BOLD_LEVEL, outlineOf, sourceOf, type Section } from './outline.js';
import { oneLine } from './words.js';

export interface Deliverable {
  number: number;
  name: string;
  mode: 'build' | 'review';
  description: string;
  /** Of its heading, from 1. */
  line: number;
}

const HEADING =
  /^(\*\*)?(?:deliverable #?|D)?([\d０-９]{1,6})(?:\*\*)?(?:[.):：．、](?!\d+(?:\.| |$))| [—–-]| |$)(?:\*\*(?= ))?(.*)$/is;
const MODE = /^[*_`]{0,3}mode[*_`]{0,3} ?[:：](.*)$/i;
/** A line of a description that would be taken for structure. It is saved behind a backslash, as Markdown has it. */
const STRUCTURE = String.raw`\\*(?:[#>]|\x60{3}|~{3}|<!--|\*\*|[-=]+\s*$|(?:[-*+•◦–]|\d+[.)])\s.*#)`;
const MARGIN = String.raw`^([\s\u200b\u2060]*)`;
const TO_ESCAPE = new RegExp(`${MARGIN}(?=${STRUCTURE})`);
const ESCAPED = new RegExp(String.raw`${MARGIN}\\(?=${STRUCTURE})`);

export function parseDeliverables(text: string): Deliverable[] {
  const isNumbered = ({ title, level }: Section) => level < BOLD_LEVEL && HEADING.test(title);
  const { lines, sections } = outlineOf(text);
  // A bold line does not end the text that a mode may be in.
  for (const { level, parent, body } of sections) if (level === BOLD_LEVEL) body.forEach((it) => parent?.body.push(it));
  const numbered = sections.filter(isNumbered);
  const level = numbered.some((section) => section.level === 2) ? 2 : numbered[0]?.level;
  const headings = sections.filter(
    (section) =>
      (isNumbered(section) && (section.level === level || modeLineOf(section))) ||
      (section.level === level && modeLineOf(section)),
  );
  if (headings.length === 0)
    throw new UsageError('No deliverable is listed. Give each one a heading such as "## 1. Name".');

  const seen = new Map<number, number>();
  return headings.map((section, index) => {
    const line = section.line + 1;
    const [, bold, digits, rest = ''] = HEADING.exec(section.title) ?? [];
    if (digits === undefined)
      throw new UsageError(`The deliverable at line ${line} has no number. Write its heading as "## 1. Name".`);
    const number = Number(digits.normalize('NFKC'));
    if (seen.has(number))
      throw new UsageError(
        `Deliverable ${number} at line ${line} has the same number as the one at line ${seen.get(number) ?? 0}.`,
      );
    seen.set(number, line);

    const modeLine = modeLineOf(section);
    const own = lines.slice(line, headings[index + 1]?.line).filter((_, offset) => line + offset !== modeLine?.line);
    return {
      number,
      name: (bold ? rest.replace(/\*\*$/, '') : rest).trim() || `Deliverable ${number}`,
      mode: modeLine ? modeIn(modeLine) : 'build',
      description: mapLines(sourceOf(own, 0), (text) => text.replace(ESCAPED, '$1')),
      line,
    };
  });
}

export function formatDeliverables(list: readonly Omit<Deliverable, 'line' | 'number'>[]): string {
  const sections = list.map(({ name, mode, description }, index) => {
    // Hashes at the end of a heading are not part of it, unless more follow.
    const heading = `## ${index + 1}. ${oneLine(name, name.length).replace(/#$/, '# ##')}`;
    const body = mapLines(description.trim(), (text) => text.replace(TO_ESCAPE, '$1\\'));
    return `${heading}\nMode: ${mode}\n\n${body}`.trimEnd();
  });
  return `# Deliverables\n\n${sections.join('\n\n')}\n`;
}

const mapLines = (text: string, change: (line: string) => string): string =>
  text
    .split(/\r\n?|\n/)
    .map(change)
    .join('\n');

const modeLineOf = ({ body }: Section) => body.find(({ text }) => MODE.test(text));

function modeIn({ text, line }: { text: string; line: number }): Deliverable['mode'] {
  const written = (MODE.exec(text)?.[1] ?? '').replace(/[*_`"'.]|\([^()]*\)/g, '').trim();
  const mode = written.toLowerCase();
  if (mode === 'build' || mode === 'review') return mode;
  throw new UsageError(
    `The mode at line ${line + 1} is "${oneLine(written, 40)}". Write "Mode: build" or "Mode: review".`,
  );
}
