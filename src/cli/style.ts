import { stripVTControlCharacters, styleText } from 'node:util';

type Colour = Parameters<typeof styleText>[0];

export const paint = (stream: NodeJS.WriteStream, colour: Colour, text: string): string =>
  stream.isTTY && stream.hasColors() ? styleText(colour, text) : text;

/** Text from an agent or a repository cannot move the cursor. */
export const withoutControls = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

export const indented = (text: string, by = '  '): string => withoutControls(text).replace(/^(?=.)/gm, by);

/** Where a cell other than a row's last can hold wide letters, pass string-width. It loads too slowly for every run. */
export function table(rows: readonly (readonly string[])[], widthOf = (cell: string) => cell.length): string {
  const widths = (rows[0] ?? []).map((_cell, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell))))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Nothing that is printed can give commands to a CI runner that reads the log. */
export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${text.replace(/^([^\S\n]*:):/gm, '$1 :').replaceAll('##[', '## [')}\n`);
}

/** The escape keeps the value as it is. */
export const printJson = (data: unknown): void =>
  print(JSON.stringify(data, undefined, 2).replaceAll('##[', '#\\u0023['));
