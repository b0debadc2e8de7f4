// Whether the programs that a check starts will be there in a worktree.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { requirementsOf } from '../python-requirements.js';
import { scriptsOf, usersVenv } from '../python.js';
import type { Source } from './check.js';
import type { KnownCommand } from './examine.js';
import { folderOf } from './projects.js';
import { isChecking } from './tools.js';

/** The shell's own, paths, variables, and what every worktree of a Python project has. */
const ALWAYS_THERE = /[/\\$]|^(\[+|\.|test|exit|export|source|for|python[\d.]*|unittest|doctest|compileall|pytest)$/;

const CARGO_ITSELF = /^(build|test|check|doc|run|bench|package|publish|tree|metadata|clean|rustc|rustdoc|-.*)$/;

export const isOnPath = (program: string, path?: string): boolean =>
  which.sync(program, { nothrow: true, path }) !== null;

async function isInstalled(source: Source, folder: string, program: string): Promise<boolean> {
  if (ALWAYS_THERE.test(program) || isOnPath(program)) return true;
  for (const project of new Set([folder, '.'])) {
    const venv = usersVenv(join(source.checkout, project));
    if (venv !== undefined && isOnPath(program, scriptsOf(venv))) return true;
    const { names, read } = await folderOf(source, project);
    const willBeInstalled =
      venv === undefined && (await requirementsOf(names, read)).some(({ name }) => name === program);
    if (willBeInstalled || existsSync(join(source.checkout, project, 'node_modules', '.bin', program))) return true;
  }
  return false;
}

/** The first program that is missing. What a script runs only in some cases counts only if it is a known check. */
export async function missingProgram(source: Source, commands: readonly KnownCommand[]): Promise<string | undefined> {
  for (const { words, folder, tool, isCertain, isPackaged } of commands) {
    if (isPackaged || !(isChecking(tool) || (isCertain && tool === undefined))) continue;
    const [program = '', verb = '-'] = words.filter((word) => !word.startsWith('+'));
    const needed = program === 'cargo' && !CARGO_ITSELF.test(verb) ? [program, `cargo-${verb}`] : [program];
    for (const each of needed) if (!(await isInstalled(source, folder, each))) return each;
  }
  return undefined;
}
