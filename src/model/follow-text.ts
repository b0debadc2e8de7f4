import { diffArrays } from 'diff';

/** Texts that differ in more lines than this are not compared line by line, which would hold up the editor. */
const MOST_EDITS = 1000;

/**
 * Says where each line of one text is in a later one, counting from 1. A line that was edited is followed for as long
 * as it keeps most of its words. One that is gone has no place.
 */
export function lineFollower(before: string, after: string): (line: number) => number | undefined {
  const [from = [], to = []] = [before, after].map((text) => text.split(/\r\n?|\n/).map((line) => line.trim()));
  const parts = diffArrays(from, to, { maxEditLength: MOST_EDITS }) ?? [];

  return (line) => {
    // A reviewer may name a line past the end.
    const index = Math.min(line, from.length) - 1;
    const text = from[index] ?? '';
    let [inFrom, inTo] = [0, 0];
    for (const [position, { added, removed, count }] of parts.entries()) {
      if (!added && index < inFrom + count) {
        if (!removed) return inTo + index - inFrom + 1;
        const replacement = parts[position + 1]?.added ? (parts[position + 1]?.value ?? []) : [];
        const edited = mostAlike(text, replacement);
        if (edited !== undefined) return inTo + edited + 1;
        break;
      }
      if (!added) inFrom += count;
      if (!removed) inTo += count;
    }
    const hasMoved = isOnly(text, from) && isOnly(text, to);
    return hasMoved ? to.indexOf(text) + 1 : undefined;
  };
}

const isOnly = (text: string, lines: readonly string[]) =>
  lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [text];

/** The index of the candidate that keeps the most of a line's words, if that is at least half of them. */
function mostAlike(text: string, candidates: readonly string[]): number | undefined {
  const words = wordsOf(text);
  const kept = candidates.map((candidate) => wordsOf(candidate)).map((its) => words.filter((it) => its.includes(it)));
  const most = kept.reduce((longest, { length }) => Math.max(longest, length), 0);
  return most * 2 >= words.length ? kept.findIndex(({ length }) => length === most) : undefined;
}
