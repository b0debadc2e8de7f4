// Whether the programs that a check starts will be there in a worktree.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { realPathOf } from '../dependencies/disk.js';
import { installedIn } from '../dependencies/python-locked.js';
import { packagesOf } from '../dependencies/venv.js';
import { normalName, requirementsOf } from '../python-requirements.js';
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

/** A plugin of this program, such as `flake8-bugbear`, that a task asks for and the user lacks. */
export async function missingPlugin(
  source: Source,
  { folder, words }: KnownCommand,
  requirements: readonly string[],
): Promise<string | undefined> {
  const program = words[0]?.replace('py.test', 'pytest') ?? '';
  const plugins = requirements
    .map((line) => normalName(/^[\w.-]*/.exec(line)?.[0] ?? ''))
    .filter((name) => name.startsWith(`${program}-`));
  if (plugins.length === 0) return undefined;
  const venv = usersVenv(join(source.checkout, folder));
  const { names, read } = await folderOf(source, folder);
  const toBeInstalled = venv === undefined ? (await requirementsOf(names, read)).map(({ name }) => name) : [];
  // An environment has its programs one folder below its root.
  const own =
    (venv && which.sync(program, { nothrow: true, path: scriptsOf(venv) })) ?? which.sync(program, { nothrow: true });
  const roots = [venv, own && dirname(dirname(realPathOf(own)))].filter((root) => typeof root === 'string');
  const installed = installedIn(roots.map(packagesOf));
  // Where a system keeps its packages in another way, nothing is known.
  if (installed.size === 0) return undefined;
  return plugins.find((name) => !installed.has(name) && !toBeInstalled.includes(name));
}
