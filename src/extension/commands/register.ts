// Registers the commands that package.json declares, without loading their code.
import * as vscode from 'vscode';
import { guarded } from '../messages.js';
import type { Services } from '../services.js';
import { SECTION } from '../settings.js';

/** A menu or a CodeLens says in the arguments what the command is about; the palette gives none. */
export type Handler = (services: Services, first?: unknown, second?: unknown) => unknown;

interface Manifest {
  contributes: { commands: { command: string }[] };
}

export function registerCommands(services: Services, load: () => Promise<Record<string, Handler>>): vscode.Disposable {
  const { commands } = (services.context.extension.packageJSON as Manifest).contributes;
  async function run(command: string, first?: unknown, second?: unknown): Promise<void> {
    const handler = (await load())[command.replace(`${SECTION}.`, '')];
    if (!handler) throw new Error(`The command ${command} is declared, but has no code.`);
    await handler(services, first, second);
  }
  return vscode.Disposable.from(
    ...commands.map(({ command }) => vscode.commands.registerCommand(command, guarded(run.bind(undefined, command)))),
  );
}
