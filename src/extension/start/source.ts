// Where a run's task comes from, when it is not typed: a selection, the open document or a picked file.
import * as vscode from 'vscode';
import { counted, oneLine } from '../../model/words.js';
import { saveOpenFiles } from '../unsaved.js';
import { withoutMarkup } from '../without-markup.js';

export type Source = { file: string } | { text: string };

export interface SourceRow extends vscode.QuickPickItem {
  /** Nothing, if the user cancels. */
  source: () => Source | Promise<Source | undefined>;
}

const PROSE = ['markdown', 'plaintext', 'restructuredtext', 'asciidoc'];

/** The engine reads a file from disk, so what the user sees is saved first. */
export async function sourceOf(uri: vscode.Uri): Promise<Source> {
  if (uri.scheme !== 'file') return { text: (await vscode.workspace.openTextDocument(uri)).getText() };
  await saveOpenFiles([uri.fsPath]);
  return { file: uri.fsPath };
}

export async function pickFile(
  noun: string,
  folder = vscode.workspace.workspaceFolders?.[0]?.uri,
): Promise<Source | undefined> {
  const filters = { Documents: ['md', 'markdown', 'txt'], 'All files': ['*'] };
  const [uri] = (await vscode.window.showOpenDialog({ title: `Pick the ${noun}`, filters, defaultUri: folder })) ?? [];
  return uri && sourceOf(uri);
}

/** `noun` is what the document is called, such as "spec". */
export function sourceRows(noun: string, workdir: string | undefined): SourceRow[] {
  const rows: SourceRow[] = [];
  const editor = vscode.window.activeTextEditor;
  const text = editor?.document.getText(editor.selection) ?? '';
  if (text.trim())
    rows.push({
      label: '$(selection) The selection',
      description: withoutMarkup(`${counted(text.trim().split('\n').length, 'line')}: ${oneLine(text)}`),
      source: () => ({ text }),
    });
  if (editor && PROSE.includes(editor.document.languageId))
    rows.push({
      label: `$(file-text) The open ${noun}`,
      description: withoutMarkup(vscode.workspace.asRelativePath(editor.document.uri)),
      source: () => sourceOf(editor.document.uri),
    });
  const folder = workdir === undefined ? undefined : vscode.Uri.file(workdir);
  return [...rows, { label: '$(folder-opened) Pick a file…', source: () => pickFile(noun, folder) }];
}
