const MOST_CHARS = 72;
/** A title is looked for only this far into a document. */
const SEARCHED_CHARS = 20_000;

const NOT_PROSE = /<!--[^]*?(?:-->|$(?![^]))|^(```|~~~)[^]*?(?:^\1|$(?![^]))/gm;
const SAYS_NOTHING =
  /^(summary|description|overview|context|background|problem|goals?|task|spec(ification)?|plan|requirements|intro(duction)?|feature request|bug report|(hi|hello|hey)( \w+)?|thanks|todo)\W*$/i;
const LABEL =
  /^((spec(ification)?|plan|feature|task)\s*[:—–-]|(hi|hello|hey)( \w+)?[,!]|please|(can|could) you( please)?)\s+/i;

/** A document's title, or else its first sentence that says something, short enough for a commit's subject. */
export function titleOf(document: string): string {
  const prose = document
    .slice(0, SEARCHED_CHARS)
    .replace(/^---\n[^]*?\n---\n/, '')
    .replace(NOT_PROSE, '');
  const lines = prose.split('\n');
  const titles = lines.filter((line) => /^\s*# /.test(line));
  const words = [...titles, ...lines]
    .map(withoutMarkup)
    .find((line) => /\p{L}/u.test(line) && !SAYS_NOTHING.test(line));
  const [sentence = ''] = (words ?? '')
    .replace(LABEL, '')
    .replace(LABEL, '')
    .split(/(?<=\S{2}(?<!\b(?:e\.g|i\.e|etc|vs)))[.!?。](?: |$)/);
  return shortened(sentence);
}

const withoutMarkup = (line: string): string =>
  line
    .replace(/^[\s#*>-]*(\[[ x]\] |\d+\. )?/, '')
    .replace(/\*\*|!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** At the end of a clause if one comes late enough, and else of a word. */
function shortened(sentence: string): string {
  if (sentence.length <= MOST_CHARS) return sentence.replace(/:$/, '');
  const start = sentence.slice(0, MOST_CHARS + 1);
  const [, clause] = /^(.{25,})(?:[,;:] | [—–-] | (?:so that|because|since|which|but) )/.exec(start) ?? [];
  return clause?.replace(/,$/, '') ?? /^(.{25,}) /.exec(start)?.[1] ?? sentence.slice(0, MOST_CHARS);
}
