// Where an agent's program is: on PATH, or inside an editor extension that brings it along.
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { namesIn, realPath } from '../store/files.js';
import type { CliDefinition } from './headless/definition.js';
import { programsOf, recognise } from './known-agents.js';

const EDITORS = ['.vscode', '.vscode-insiders', '.vscode-oss', '.cursor', '.windsurf'];

function extensionFolders(): string[] {
  const { VSCODE_EXTENSIONS, VSCODE_PORTABLE } = process.env;
  const editors = [
    ...EDITORS.flatMap((editor) => [editor, `${editor}-server`]),
    '.vscode-server-insiders',
    '.local/share/code-server',
  ];
  return [
    VSCODE_EXTENSIONS ?? [],
    VSCODE_PORTABLE ? join(VSCODE_PORTABLE, 'extensions') : [],
    editors.map((editor) => join(homedir(), editor, 'extensions')),
  ].flat();
}

/** An extension's folder is named for its id and version, and older versions may still lie beside it. */
function inExtension({ name, extension }: CliDefinition): string | undefined {
  if (!extension) return undefined;
  const newestFirst = extensionFolders()
    .flatMap((folder) => namesIn(folder).map((version) => ({ folder, version })))
    .filter(({ version }) => version.toLowerCase().startsWith(`${extension.id}-`))
    .sort((a, b) => b.version.localeCompare(a.version, 'en', { numeric: true }));
  return newestFirst
    .map(({ folder, version }) => join(folder, version, extension.folder))
    .flatMap((folder) => [folder, ...namesIn(folder).map((system) => join(folder, system))])
    .map((folder) => which.sync(join(folder, name), { nothrow: true }))
    .find((path) => path !== null);
}

function locate(agent: CliDefinition, name: string): string | undefined {
  const onPath = which.sync(name, { all: true, nothrow: true }) ?? [];
  return onPath.find((path) => agent.isAt?.(realPath(path)) ?? true) ?? inExtension(agent);
}

/** The name to seat, if the agent is installed. Not a path, since an extension's changes with each update. */
export const installedAs = (agent: CliDefinition): string | undefined =>
  programsOf(agent).find((name) => locate(agent, name));

/** The command with a known agent's name replaced by its path. Undefined if that agent is not installed. */
export function located([program = '', ...args]: readonly string[]): string[] | undefined {
  const agent = /[\\/]/.test(program) ? undefined : recognise([program]);
  const path = agent ? locate(agent, program) : program;
  return path === undefined ? undefined : [path, ...args];
}
