// Finds the window's repositories: its folders, those that the Git extension finds inside them, and the tour's.
import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import * as vscode from 'vscode';
import { cacheFolder, worktreesFolder } from '../store/paths.js';
import { guarded } from './messages.js';
import type { Repositories } from './repositories.js';

export const TOUR_FOLDER = 'tourFolder';

interface GitRepository {
  rootUri: vscode.Uri;
}

/** The part of the built-in Git extension's interface that is used here. */
interface GitExtension {
  enabled: boolean;
  getAPI(version: 1): { repositories: GitRepository[]; onDidOpenRepository: vscode.Event<GitRepository> };
}

export const holds = (folder: string, path: string): boolean => (path + sep).startsWith(folder + sep);

export const workspaceFolders = (): string[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);

export async function discover(repositories: Repositories, context: vscode.ExtensionContext): Promise<void> {
  const open = guarded((folder: string) => repositories.open(folder));
  context.subscriptions.push(
    vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      repositories.close((folder) => removed.some(({ uri }) => holds(uri.fsPath, folder)));
      for (const { uri } of added) void open(uri.fsPath);
    }),
  );
  const tour = context.workspaceState.get<string>(TOUR_FOLDER);
  await Promise.all([...workspaceFolders(), ...(tour && existsSync(tour) ? [tour] : [])].map((folder) => open(folder)));

  void followGit(open, context);
}

const followGit = guarded(async (open: (folder: string) => Promise<void>, context: vscode.ExtensionContext) => {
  const git = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!git?.enabled) return;
  const api = git.getAPI(1);
  const ours = [cacheFolder(), worktreesFolder()].map((folder) => vscode.Uri.file(folder).fsPath);
  const meet = guarded(async ({ rootUri }: GitRepository) => {
    if (vscode.workspace.getWorkspaceFolder(rootUri)) return open(rootUri.fsPath);
    // It opens every worktree that it finds, which would put an agent's edits among the user's in Source Control.
    const isOurs = ours.some((folder) => holds(folder, rootUri.fsPath));
    // Given a repository that is not open, this command would close another.
    const isOpen = api.repositories.some((one) => one.rootUri.fsPath === rootUri.fsPath);
    if (isOurs && isOpen) await vscode.commands.executeCommand('git.close', rootUri);
  });
  context.subscriptions.push(api.onDidOpenRepository(meet));
  for (const repository of api.repositories) await meet(repository);
});
