// The line that formats a project: its own script, else the writing form of each format check that it makes.
import { posix } from 'node:path';
import { join } from 'shlex';
import { packageManagerOf, parsePackage } from '../package-json.js';
import type { Source } from './check.js';
import { EXEC, scriptLine } from './ecosystems/node.js';
import { examine, type KnownCommand } from './examine.js';
import { inFolder, visiting } from './lines.js';
import type { Candidate } from './overlap.js';
import { folderOf } from './projects.js';

const SCRIPTS = /^((format|fmt|prettier)([-:](write|fix))?|fix[-:](format|fmt|prettier))$/;
const ONLY_CHECKS = /^(--(check(-only)?|diff|df|list-different|dry-run|verify-no-changes)|-[cl])$/;

/** For each formatter, what takes the place of the option that makes it only check. */
const WRITE_OPTIONS = new Map<string, string[]>([
  ['prettier', ['--write']],
  ['oxfmt', []],
  ['ruff format', []],
  ['black', []],
  ['isort', []],
  ['cargo fmt', []],
  ['dotnet format', []],
]);

const onlyChecks = ({ words }: KnownCommand): boolean => words.some((word) => ONLY_CHECKS.test(word));

async function scriptIn(source: Source, folder: string): Promise<string | undefined> {
  const { names, read } = await folderOf(source, folder);
  const manifest = parsePackage(await read('package.json'));
  for (const name of Object.keys(manifest.scripts).filter((it) => SCRIPTS.test(it))) {
    const line = scriptLine(packageManagerOf(manifest, names), name, manifest.scripts[name]);
    const found = line === undefined ? undefined : await examine(source, folder, line);
    if (found && found.purpose !== 'publish' && !found.commands.some(onlyChecks)) return line;
  }
  return undefined;
}

async function writingForm(source: Source, command: KnownCommand): Promise<string | undefined> {
  const { words, tool, folder, isPackaged } = command;
  const instead = WRITE_OPTIONS.get(tool?.name ?? '');
  if (!instead || !onlyChecks(command) || words.some((word) => word.includes('$'))) return undefined;
  const line = join([...words.filter((word) => !ONLY_CHECKS.test(word)), ...instead]);
  if (!isPackaged || /^(pnpm|yarn|bun) /.test(line)) return line;
  const { names, read } = await folderOf(source, folder);
  return `${EXEC[packageManagerOf(parsePackage(await read('package.json')), names)]} ${line}`;
}

export async function formatterOf(
  source: Source,
  folders: readonly string[],
  checks: readonly Candidate[],
): Promise<string | undefined> {
  const found = new Map<string, { folder: string; line: string }>();
  for (const folder of folders) {
    const line = await scriptIn(source, folder);
    if (line !== undefined) found.set(`${folder} script`, { folder, line });
  }
  for (const command of checks.flatMap(({ commands }) => commands)) {
    const { folder, tool, isPackaged, words } = command;
    if (isPackaged && found.has(`${folder} script`)) continue;
    const isGoFormat = words.some((word) => /\bgofmt\b/.test(word));
    const line = isGoFormat ? 'gofmt -w .' : await writingForm(source, command);
    if (line !== undefined)
      found.set(`${folder} ${isGoFormat ? 'gofmt' : (tool?.name ?? '')}`, { folder: posix.normalize(folder), line });
  }
  const place = found.size > 1 ? visiting : inFolder;
  return [...found.values()].map(({ folder, line }) => place(folder, line)).join(' && ') || undefined;
}
