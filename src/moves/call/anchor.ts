import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import which from 'which';
import { located } from '../../agents/locate.js';

export const isScript = (word: string): boolean => /^[^-\n].{0,200}\.([cm]?[jt]s|py|sh|rb|pl|ps1)$/.test(word);

/**
 * Ties a command to the program and script that the user meant. An agent runs in a worktree, where a relative path
 * would name the builder's copy of a script, and where the user's virtual environment is not on PATH.
 */
export function anchor(words: readonly string[], workdir: string): string[] {
  const [program = '', ...args] = located(words) ?? words;
  const fileAt = (word: string) =>
    !isAbsolute(word) && statSync(resolve(workdir, word), { throwIfNoEntry: false })?.isFile()
      ? resolve(workdir, word)
      : word;
  const inEnvironment = process.env.VIRTUAL_ENV ? which.sync(program, { nothrow: true }) : undefined;
  return [
    /[\\/]/.test(program) ? fileAt(program) : (inEnvironment ?? program),
    ...args.map((word) => (isScript(word) ? fileAt(word) : word)),
  ];
}
