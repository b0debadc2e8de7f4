import * as vscode from 'vscode';
import { fileAt } from '../../client/changes.js';
import type { Repositories } from '../repositories.js';
import { revisionOf, SCHEME } from './revision-uri.js';

/** A file system, not a text provider, so that images and any encoding open as they do from disk. */
export function provideRevisionFiles(repositories: Repositories): vscode.Disposable {
  async function readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const revision = await revisionOf(uri, repositories);
    const content = revision && (await fileAt(revision.run.runs, revision.commit, revision.path));
    if (!content) throw vscode.FileSystemError.FileNotFound(uri);
    return content;
  }
  const refuse = (): never => {
    throw vscode.FileSystemError.NoPermissions();
  };
  const provider: vscode.FileSystemProvider = {
    readFile,
    // A commit never changes. The size is left unsaid, since finding it costs as much as reading the file.
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 }),
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => vscode.Disposable.from(),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  const isReadonly = new vscode.MarkdownString(
    'This is a commit of a run. To edit its branch, use "Try in a new window".',
  );
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isCaseSensitive: true, isReadonly });
}
