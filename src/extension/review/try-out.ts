import * as vscode from 'vscode';
import { tryOutFolder } from '../../client/changes.js';
import { projectEnvironment } from '../../project/dependencies.js';
import type { RunRef } from '../run-ref.js';

export async function tryOut({ runs, id }: RunRef, where: 'terminal' | 'window'): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Notification, title: 'Preparing a copy to try' };
  const cwd = await vscode.window.withProgress(progress, () => tryOutFolder(runs, id));
  if (where === 'window') {
    await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(cwd), { forceNewWindow: true });
    return;
  }
  const message =
    'This is a copy of the change, apart from your own files. What you edit here is reviewed before it lands.';
  const { origin, settings } = runs.read(id);
  // The editor takes null for a variable that is to be unset.
  const changes = Object.entries(projectEnvironment(cwd, origin.checkout, settings.projectFolders));
  const env = Object.fromEntries(changes.map(([name, value]) => [name, value ?? null]));
  vscode.window.createTerminal({ name: id, cwd, env, message, iconPath: new vscode.ThemeIcon('git-branch') }).show();
}
