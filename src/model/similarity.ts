// Whether two findings are about one fault. A wrong match hides a real fault, so doubt means no.
import type { ReportedFinding } from './finding.js';

interface Wording {
  /** Stems in order, without filler. */
  words: string[];
  set: Set<string>;
  /** Identifiers, numbers and operators, exactly as written. */
  marks: Set<string>;
  /** Every token, exactly as written. */
  tokens: Set<string>;
}

export const NEARBY_LINES = 3;
const LONGEST_TEXT = 1000;
const FILLER = new Set(
  'a an the is are was be been being it its this that of in on at to for by with from as and so which can may will do does has have via through there when if'.split(
    ' ',
  ),
);
const NEGATIONS = new Set('not no never missing lacks lack without cannot'.split(' '));
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** Scripts that have no spaces are compared letter by letter. */
const TOKEN = new RegExp(
  String.raw`[${UNSPACED}]|(?:(?<!\S)-(?=\d))?(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}_$])+|[<>=!&|+]{2,3}|[<>]`,
  'gu',
);
const MARK = /[\p{N}_$<>=!&|+]|\p{Ll}\p{Lu}|^[b-zB-HJ-Z]$/u;
const CODE = /`[^`]+`|"[^"]+"|(?<!\w)'[^']+'|\w+(?:\.\w+)+|\w+\(/g;
/** Line numbers move. */
const LINE_NUMBER = /\b(?:lines? |L)\d+(?:[-–]\d+)?|(?<=\.\w{1,5}):\d+(?:[-–:]\d+)?/gi;

const wordings = new WeakMap<ReportedFinding, { summary: Wording; evidence: Wording }>();

export function isSameFinding(a: ReportedFinding, b: ReportedFinding): boolean {
  if (a.file !== b.file) return false;
  const [one, two] = [wordingsOf(a), wordingsOf(b)];
  const likeness = overlap(one.summary, two.summary);
  if (one.summary.words.length === 0) return a.summary === b.summary && a.evidence === b.evidence;
  if (likeness < 0.6 || one.summary.set.has('not') !== two.summary.set.has('not')) return false;

  // One summary may name what the other leaves to its evidence, but they may not name different things.
  const [onlyOne, onlyTwo] = [ownMarks(one.summary, two.summary), ownMarks(two.summary, one.summary)];
  if (onlyOne.length > 0 && onlyTwo.length > 0) return false;
  if (!onlyOne.every((mark) => two.evidence.tokens.has(mark))) return false;
  if (!onlyTwo.every((mark) => one.evidence.tokens.has(mark))) return false;
  if (swapsWords(one.summary, two.summary)) return false;

  const nearby = a.line !== undefined && b.line !== undefined && Math.abs(a.line - b.line) <= NEARBY_LINES;
  if (one.evidence.words.length === 0 || two.evidence.words.length === 0) return nearby || likeness === 1;
  if (likeness === 1 && nearby && a.line === b.line && one.summary.set.size >= 3) return true;
  // The same kind of fault often occurs twice in a file; then only the evidence tells the two apart.
  const namesOthers =
    ownMarks(one.evidence, two.evidence).length > 0 && ownMarks(two.evidence, one.evidence).length > 0;
  const support = overlap(one.evidence, two.evidence);
  if (a.line === b.line && nearby && likeness < 1 && Math.min(one.summary.set.size, two.summary.set.size) >= 4)
    return true;
  if (namesOthers || swapsWords(one.evidence, two.evidence)) return false;
  return support >= (nearby ? 0.25 : 0.5) || (likeness === 1 && one.summary.marks.size > 0);
}

function wordingsOf(finding: ReportedFinding) {
  const known = wordings.get(finding) ?? { summary: wordingOf(finding.summary), evidence: wordingOf(finding.evidence) };
  wordings.set(finding, known);
  return known;
}

function wordingOf(written = ''): Wording {
  const text = written
    .slice(0, LONGEST_TEXT)
    .normalize('NFKC')
    .replace(LINE_NUMBER, ' ')
    .replace(/\b(?:ca|wo)?n['’]t\b|n['’]t\b/g, ' not');
  const tokens = text.match(TOKEN) ?? [];
  const inCode = (text.match(CODE) ?? []).flatMap((code) => code.match(TOKEN) ?? []);
  const words = tokens
    .map((token) => token.toLowerCase())
    .filter((word) => !FILLER.has(word))
    .map(stemOf);
  const marks = new Set([...tokens.filter((token) => MARK.test(token)), ...inCode]);
  return { words, set: new Set(words), marks, tokens: new Set(tokens) };
}

const stemOf = (word: string): string =>
  NEGATIONS.has(word)
    ? 'not'
    : word.replace(/(?<=^[a-z]{3,})(?:ing|ion|ed|es|(?<!s)s|e)$/, '').replace(/([a-z])\1$/, '$1');

const ownMarks = (wording: Wording, other: Wording): string[] =>
  [...wording.marks].filter((mark) => !other.tokens.has(mark));

/** The share of words that the two have in common, from 0 to 1. */
function overlap(one: Wording, two: Wording): number {
  let shared = 0;
  for (const word of one.set) if (two.set.has(word)) shared++;
  return (2 * shared) / (one.set.size + two.set.size || 1);
}

/** One sentence with other words filled in, as in "the name is not checked" and "the password is not checked". */
function swapsWords(one: Wording, two: Wording): boolean {
  const own = (wording: Wording, other: Wording) => [...wording.set].filter((word) => !other.set.has(word)).length;
  const frame = ({ words }: Wording, other: Wording) =>
    words
      .map((word) => (other.set.has(word) ? word : '*'))
      .join(' ')
      .replace(/\*(?: \*)+/g, '*');
  const [inOne, inTwo] = [own(one, two), own(two, one)];
  return inOne > 0 && inTwo > 0 && (inOne + inTwo === 2 || frame(one, two) === frame(two, one));
}
