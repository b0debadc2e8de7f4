// Words of agents and of the repository, made safe to post: they stay text, whatever they hold.
import { LIMITS } from '../../model/limits.js';
import { oneLine } from '../../model/words.js';

const ZERO_WIDTH = '&#8203;';
const CODE_SPAN = /((?<!`)`[^`\n]+`(?!`))/;
const CODE_BLOCK = /^ {0,3}```.*\n([^]*?)\n {0,3}```[ \t]*$/m;

/** Paragraphs, lists and code stay. Nothing becomes a link, an image, HTML, a heading, a mention or a command. */
export function asText(text: string, length = 4000): string {
  const pieces = cut(text, length).replace(/\r\n?/g, '\n').split(CODE_BLOCK);
  return pieces
    .map((piece, index) => (index % 2 === 1 ? asCode(piece) : asProse(piece)))
    .join('')
    .trim();
}

export const asLine = (text: string, length = 300): string => asProse(oneLine(text, length));

/** GitLab takes a line that starts with a slash for a command, such as /merge, so each gets a space before it. */
function asCode(code: string): string {
  const longest = Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${code}\n${fence}`.replace(/^/gm, ' ');
}

function asProse(prose: string): string {
  const escaped = prose
    .split(CODE_SPAN)
    .map((piece, index) => (index % 2 === 1 ? piece : escapeMarkup(piece)))
    .join('');
  return escaped.replace(/^([ \t]*)([/#=]|--)/gm, '$1\\$2');
}

function escapeMarkup(text: string): string {
  return (
    text
      .replace(/[\\`*[\]<>|~$]|:(?=\/\/)|(?<=www)\.|(?<!\w)_|_(?!\w)|&(?=#?\w+;)/g, '\\$&')
      // A backslash stops neither a mention nor "fixes #7", which would close that issue.
      .replace(/@(?=\w)|[#!](?=\d)/g, `$&${ZERO_WIDTH}`)
  );
}

const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

/** As many whole paragraphs as a forge takes in one piece, with room left for the mark. */
export function fitted(paragraphs: readonly (string | undefined | false)[]): string {
  let room: number = LIMITS.postChars;
  const all = paragraphs.filter((paragraph): paragraph is string => Boolean(paragraph));
  const kept = all.filter(({ length }) => (room -= length + 2) > 0);
  return [
    ...kept,
    ...(kept.length < all.length ? ['The rest is too long to post, and is in the reports of the run.'] : []),
  ].join('\n\n');
}

export const asList = (title: string, items: readonly string[]): string | false =>
  items.length > 0 && `**${title}**\n\n${items.map((item) => `- ${item}`).join('\n')}`;
