// The packaged command line, for the editor's terminals.
import { delimiter, join } from 'node:path';
import type * as vscode from 'vscode';
import { guarded } from './messages.js';
import { onDidChangeSetting, preference } from './settings.js';
import { writeShim } from './shim.js';

export const CLI = 'dist/node/cli.js';

export function putOnTerminalPath(context: vscode.ExtensionContext): vscode.Disposable {
  const variables = context.environmentVariableCollection;
  const folder = join(context.globalStorageUri.fsPath, 'bin');
  const apply = guarded(async () => {
    if (!preference('terminalCommand')) {
      variables.clear();
      return;
    }
    variables.description = 'Adds the `adversarial` command';
    // Last, so that a copy that the user installed wins. A login shell resets PATH, so it is added after that too.
    variables.append('PATH', delimiter + folder, { applyAtProcessCreation: true, applyAtShellIntegration: true });
    await writeShim(folder, 'adversarial', context.asAbsolutePath(CLI));
  });
  void apply();
  return onDidChangeSetting('terminalCommand', apply);
}
