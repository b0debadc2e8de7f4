// From the line that the user typed to the words that start an agent in its worktree.
import { homedir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';
import { split } from 'shlex';
import { UsageError } from '../model/errors.js';
import { oneLine } from '../model/words.js';
import { isWindows } from '../process/platform.js';
import { realPath } from '../store/files.js';
import { withoutBypasses } from './bypass-flags.js';

/** Splits as a shell would, and expands `~`. No shell runs. */
export function splitCommand(line: string, literalBackslashes = isWindows): string[] {
  // No argument can hold a NUL, so it can stand in for a literal backslash.
  const words = splitWords(literalBackslashes ? line.replaceAll('\\', '\0') : line, line);
  if (!words[0]) throw new UsageError('An agent command is empty.');
  return words.map((word) =>
    word.replaceAll('\0', '\\').replace(/^([\w-]+=)?~(?=$|[/\\])/, (_, flag?: string) => (flag ?? '') + homedir()),
  );
}

function splitWords(text: string, line: string): string[] {
  try {
    return split(text);
  } catch {
    throw new UsageError(`This command has an unclosed quote, or ends in a backslash: ${oneLine(line, 200)}`);
  }
}

interface Place {
  /** The worktree. */
  cwd: string;
  /** The top of the user's checkout. */
  checkout: string;
  reviewing: boolean;
}

const FOLDER_FLAG = /^(-C|--(cd|cwd|dir|directory|workdir|workspace|add-dir|include-directories))=?$/;

/** Points a command at the worktree and away from the user's checkout, and keeps a reviewer's sandbox on. */
export function adaptCommand(
  words: readonly string[],
  { cwd, checkout, reviewing }: Place,
): { words: string[]; notices: string[] } {
  const notices = new Set<string>();
  const placed = words.map((word, index) => {
    const [, flag = '', path = ''] = /^(-[\w-]+=|\w+=|-C)?(.*)$/s.exec(word) ?? [];
    if (index === 0 || !isAbsolute(path)) return word;
    const inside = relative(realPath(checkout), realPath(path));
    // Other paths inside the checkout, such as a script's, mean what they say.
    const isFolderToWorkIn =
      FOLDER_FLAG.test(flag || (words[index - 1] ?? '')) && !isAbsolute(inside) && inside.split(sep)[0] !== '..';
    if (inside !== '' && !isFolderToWorkIn) return word;
    notices.add(`The agent command names your checkout (${path}); the agent gets its own worktree instead.`);
    return flag + join('{workdir}', inside);
  });
  const kept = reviewing ? withoutBypasses(placed) : placed;
  return { words: kept.map((word) => word.replaceAll('{workdir}', () => cwd)), notices: [...notices] };
}
