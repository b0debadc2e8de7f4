// The folder that a run starts in.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { repositoriesHeldBy } from '../../git/inner-repositories.js';
import { holds, workspaceFolders } from '../discovery.js';
import { notify } from '../messages.js';
import type { Services } from '../services.js';
import { withoutMarkup } from '../without-markup.js';

/** The window's folders and the repositories inside them. A folder that only holds repositories is no project. */
export function projectsOf({ repositories }: Services): string[] {
  const roots = workspaceFolders();
  const checkouts = repositories.checkouts.map(({ repository }) => vscode.Uri.file(repository.checkout).fsPath);
  const projectsIn = (root: string) => {
    const held = checkouts.some((checkout) => holds(checkout, root)) ? [] : repositoriesHeldBy(root);
    return held.length > 0 ? held : [root];
  };
  const inside = checkouts.filter((checkout) => roots.some((root) => holds(root, checkout)));
  return [...new Set([...roots.flatMap(projectsIn), ...inside])];
}

/** The innermost project around a file. */
const projectAround = (projects: readonly string[], file: vscode.Uri | undefined): string | undefined =>
  projects.filter((folder) => file && holds(folder, file.fsPath)).sort((a, b) => b.length - a.length)[0];

/** The only project, else that of the file being edited. It is a guess, so it must be shown before it is used. */
export const likelyProject = (projects: readonly string[]): string | undefined =>
  projects.length === 1 ? projects[0] : projectAround(projects, vscode.window.activeTextEditor?.document.uri);

/** The project around `file`, else the only one, else the user's pick. */
export async function pickWorkdir(services: Services, file?: vscode.Uri): Promise<string | undefined> {
  const projects = projectsOf(services);
  return projectAround(projects, file) ?? (projects.length === 1 ? projects[0] : pickProject(projects));
}

export function askForFolder(): void {
  notify('info', 'Open the folder of a project first.', {
    'Open folder': () => vscode.commands.executeCommand('vscode.openFolder'),
  });
}

export async function pickProject(projects: readonly string[]): Promise<string | undefined> {
  if (projects.length === 0) {
    askForFolder();
    return undefined;
  }
  const items = projects.map((folder) => ({
    folder,
    label: withoutMarkup(basename(folder)),
    description: withoutMarkup(folder),
  }));
  return (await vscode.window.showQuickPick(items, { title: 'Which repository?', ignoreFocusOut: true }))?.folder;
}
