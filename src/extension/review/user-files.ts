// The user's files that have findings, as they are now: typed in, edited elsewhere, or replaced by a switch of branch.
import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { lineFollower } from '../../model/follow-text.js';
import { encodingOf } from '../../store/text.js';

const PAUSE_MS = 150;

const textOf = (bytes: Buffer) => new TextDecoder(encodingOf(bytes)).decode(bytes);

export class UserFiles implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #followed = new Set<string>();
  #watching?: vscode.Disposable;
  #pause?: NodeJS.Timeout;

  /** Says where each line of `committed` is in the file now. From here on, changes to the file are told. */
  async followerOf(uri: vscode.Uri, committed: Buffer): Promise<(line: number) => number | undefined> {
    this.#followed.add(uri.fsPath);
    this.#watching ??= this.#watch();
    const now = await currentText(uri);
    if (now === undefined) return () => undefined;
    const before = textOf(committed);
    // What git stores of a binary or an encrypted file has no lines to compare.
    return before.includes('\0') ? (line) => line : lineFollower(before, now);
  }

  #watch(): vscode.Disposable {
    const tellSoon = () => {
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#changed.fire(), PAUSE_MS);
    };
    const onFile = ({ scheme, fsPath }: vscode.Uri) => {
      if (scheme === 'file' && this.#followed.has(fsPath)) tellSoon();
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    return vscode.Disposable.from(
      watcher,
      watcher.onDidChange(onFile),
      watcher.onDidCreate(onFile),
      // Of a folder that is removed, only the folder is told.
      watcher.onDidDelete(tellSoon),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onFile(document.uri)),
      vscode.workspace.onDidCloseTextDocument((document) => onFile(document.uri)),
      // The watcher sees only the window's folders, and a repository may reach beyond them.
      vscode.window.onDidChangeWindowState(tellSoon),
    );
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.#watching?.dispose();
  }
}

/** Nothing, if the file is gone. */
async function currentText(file: vscode.Uri): Promise<string | undefined> {
  const unsaved = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === file.fsPath);
  return unsaved?.getText() ?? readFile(file.fsPath).then(textOf, () => undefined);
}
