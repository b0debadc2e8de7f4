import { quote } from 'shlex';

/** A line that runs in a folder, made to run from the repository's root. */
export const inFolder = (folder: string, line: string): string =>
  folder === '.' ? line : `cd ${quote(`./${folder}`)} && ${line}`;

/** The same, for a line that others follow. */
export const visiting = (folder: string, line: string): string =>
  folder === '.' ? line : `(${inFolder(folder, line)})`;

export const withVariables = (variables: Record<string, string>, command: string): string =>
  [...Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`), command].join(' ');

/** The folders in which these lines start their work. Set-up looks for projects there. */
export const foldersOfLines = (lines: readonly string[]): string[] => [
  ...new Set(
    lines.flatMap((line) =>
      [...line.matchAll(/(?:^|\(|&& )cd (?:'(?:\.\/)?([^']+)'|(?:\.\/)?([\w][\w./@+-]*))/g)].map(
        ([, quoted, bare]) => quoted ?? bare ?? '.',
      ),
    ),
  ),
];
