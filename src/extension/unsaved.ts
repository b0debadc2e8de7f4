import * as vscode from 'vscode';
import { publishUnsaved } from '../store/unsaved.js';
import { guarded } from './messages.js';
import type { Repositories } from './repositories.js';

const unsavedFiles = (): string[] =>
  [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments]
    .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
    .map(({ uri }) => uri.fsPath);

export async function saveOpenFiles(files: readonly string[]): Promise<void> {
  const paths = files.map((file) => vscode.Uri.file(file).fsPath);
  for (const document of vscode.workspace.textDocuments)
    if (document.isDirty && paths.includes(document.uri.fsPath)) await document.save();
}

/** Keeps each repository told which files have unsaved changes, so that no landing changes one under its editor. */
export function shareUnsavedFiles(repositories: Repositories): vscode.Disposable {
  const published = new Map<string, string>();
  function publish(files: readonly string[]): void {
    for (const { commonDir } of repositories.all.map((runs) => runs.repository)) {
      if ((published.get(commonDir) ?? '') !== files.join('\n')) publishUnsaved(commonDir, files);
      published.set(commonDir, files.join('\n'));
    }
  }
  const update = guarded(() => publish(unsavedFiles()));
  const { workspace } = vscode;
  return vscode.Disposable.from(
    workspace.onDidChangeTextDocument(update),
    workspace.onDidSaveTextDocument(update),
    workspace.onDidCloseTextDocument(update),
    workspace.onDidChangeNotebookDocument(update),
    workspace.onDidSaveNotebookDocument(update),
    workspace.onDidCloseNotebookDocument(update),
    repositories.onDidChangeList(update),
    { dispose: () => publish([]) },
  );
}
