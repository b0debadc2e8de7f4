// A Markdown document as its headings, each with the text below it. Lines count from 0.
import MarkdownIt from 'markdown-it';

/** A line of a paragraph, without its list marker. */
export interface TextLine {
  text: string;
  line: number;
  /** How many lists it is in. */
  depth: number;
  /** What begins on this line, unless it only continues the line above. */
  starts?: 'item' | 'paragraph';
  /** Of an item in a numbered list. */
  number?: string;
}

export interface Section {
  title: string;
  /** 1 to 6, or one of the two levels below. */
  level: number;
  line: number;
  /** Where the next section begins that is not part of this one. */
  end: number;
  parent?: Section;
  children: Section[];
  /** Up to the next heading of any level, without code blocks. */
  body: TextLine[];
}

export interface Outline {
  lines: string[];
  /** The document as a whole. Its body is what stands before the first heading. */
  root: Section;
  /** The root, then every heading in order. */
  sections: Section[];
  frontMatter: string;
}

const ROOT_LEVEL = 0;
/** A line that is all bold and holds a number counts as a heading below all others. */
export const BOLD_LEVEL = 7;

type Token = ReturnType<InstanceType<typeof MarkdownIt>['parse']>[number];

const FRONT_MATTER = /^\s*---[ \t]*\n(?=\w+ ?:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const CLOSING_FENCE = /^ {0,3}(?:`{3,}|~{3,})[ \t]*$/;
const BOLD_WITH_NUMBER = /^\*\*[^*\d]*\d[^*]*\*\*$/;
/** Above a rule, these are text, although Markdown would make them a heading. */
const NO_TITLE = /\n|^\W{0,4}(?:mode|files?|depend|description|tests|risks)/i;

export function outlineOf(text: string): Outline {
  const lines = withoutWrapper(text.replace(/^\ufeff/, '').split(/\r\n?|\n/));
  const source = lines.join('\n');
  const frontMatter = FRONT_MATTER.exec(source)?.[0] ?? '';
  const tokens = tokensOf(blanked(frontMatter) + source.slice(frontMatter.length));

  const root: Section = { title: '', level: ROOT_LEVEL, line: 0, end: lines.length, children: [], body: [] };
  const sections = [root];
  let section = root;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'list_item_open') depth++;
    if (token.type === 'list_item_close') depth--;
    if (token.type !== 'inline' || !token.map) continue;

    const [line] = token.map;
    const [first = '', ...rest] = token.content.split('\n').map((it) => it.trim());
    const level = headingLevel(token, tokens[index - 1], depth);
    const container = tokens[index - 2];
    if (level !== undefined && !lines[line]?.startsWith('>')) {
      section = addSection(section, { title: first, level, line, end: lines.length, children: [], body: [] });
      sections.push(section);
    } else if (container?.type === 'list_item_open') {
      section.body.push({ text: first, line, depth, starts: 'item', number: container.info || undefined });
    } else {
      section.body.push({ text: first, line, depth, starts: 'paragraph' });
    }
    for (const [offset, text] of rest.entries()) section.body.push({ text, line: line + offset + 1, depth });
  }
  return { lines, root, sections, frontMatter };
}

/** The section and all that are inside it, in order. */
export const withSubsections = (section: Section): Section[] => [section, ...section.children.flatMap(withSubsections)];

/** The section and all that it is inside, from the inside out. */
export const withParents = (section: Section | undefined): Section[] =>
  section ? [section, ...withParents(section.parent)] : [];

/** The source of a range of lines, less a rule that ends it. */
export const sourceOf = (lines: readonly string[], from: number, to?: number): string =>
  lines
    .slice(from, to)
    .join('\n')
    .trim()
    .replace(/(?:^|\n)(?:-{3,9}|\*{3,9})$/, '')
    .trimEnd();

function headingLevel({ content, level }: Token, opener: Token | undefined, listDepth: number): number | undefined {
  if (opener?.type === 'heading_open') {
    const isUnderlined = !opener.markup.startsWith('#');
    // In a list, "- # of users" is more likely than a title.
    const isText = (isUnderlined && NO_TITLE.test(content)) || (listDepth > 0 && opener.markup.length === 1);
    if (!isText) return Number(opener.tag.slice(1));
  }
  const [first = ''] = content.split('\n', 1);
  return level === 1 && BOLD_WITH_NUMBER.test(first.trim()) && !NO_TITLE.test(first) ? BOLD_LEVEL : undefined;
}

function addSection(previous: Section, section: Section): Section {
  let parent = previous;
  while (parent.parent && parent.level >= section.level) {
    parent.end = section.line;
    parent = parent.parent;
  }
  section.parent = parent;
  parent.children.push(section);
  return section;
}

/** A model often puts its whole answer in a code block. One that follows a heading is an example, and stays code. */
function withoutWrapper(lines: string[]): string[] {
  const isHeading = (line: string) => /^#{1,6} /.test(line);
  const start = lines.findIndex((line) => /^(?:`{3,}|~{3,})/.test(line));
  const end = lines.findLastIndex((line) => CLOSING_FENCE.test(line));
  const language = lines[start]?.replace(/^[`~]+/, '').trim();
  const isAlone = [...lines.slice(0, start), ...lines.slice(end + 1)].every((line) => !line.trim());
  const isMarkdown = /^(?:markdown|md)$/i.test(language ?? '') || (language === '' && isAlone);
  if (!isMarkdown || lines.slice(0, start).some(isHeading)) return lines;
  if (end > start && lines.slice(end).some(isHeading)) return lines;
  return lines.map((line, index) => (index === start || index === end ? '' : line));
}

const blanked = (text: string): string => text.replace(/[^\n]/g, '');

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** What editors and chat windows put in is made plain first, and comments go. Every line keeps its number. */
function tokensOf(source: string): Token[] {
  const plain = source
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/[^\S\n\t]/g, ' ')
    .replace(/^(#{2,6})(?=[^#\s])/gm, '$1 ')
    .replace(/^( *)[•◦–] /gm, '$1- ')
    .replace(/^<!--(?:(?!<!--)[^])*?-->/gm, blanked);
  parser ??= new MarkdownIt().disable(['inline', 'reference', 'table', 'code']);
  return parser.parse(plain, {});
}
