// Just enough of a shell's grammar to see which programs a line starts.
import { quote } from 'shlex';
import { isWindows } from '../process/platform.js';

interface Word {
  /** As typed, so that it can go back into a line. */
  raw: string;
  /** Without its quotes. */
  text: string;
}

export type Command = Word[];

const TOKEN = /[0-9]?[<>]+&?[0-9-]?|[;&|\n()]+|(?:"[^"]*"|'[^']*'|\\.|[^\s;&|()<>])+/g;

/** The simple commands of a line, in order. */
export function commandsOf(line: string): Command[] {
  const commands: Command[] = [[]];
  for (const [raw] of line.replace(/\\\r?\n/g, ' ').matchAll(TOKEN)) {
    if (/^[;&|\n()]/.test(raw)) commands.push([]);
    else commands.at(-1)?.push({ raw, text: raw.replace(/"([^"]*)"|'([^']*)'/g, '$1$2') });
  }
  return commands.filter((command) => command.length > 0);
}

export const isAssignment = (word: string): boolean => /^\w+=/.test(word);

/** `./node_modules/.bin/jest.cmd` is `jest`. */
export const programName = (word: string): string =>
  word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).replace(/\.(exe|cmd)$/i, '');

/** A word that stays one word, and text, for this system's shell. */
export function quoted(word: string): string {
  if (/^[\w./@+-]+$/.test(word)) return word;
  if (!isWindows) return quote(word);
  // The line may go to cmd.exe or to Git's bash, and each expands some of these inside quotes.
  if (/["%$`\r\n]/.test(word)) throw new Error(`${JSON.stringify(word)} cannot be quoted on Windows.`);
  return `"${word}"`;
}
