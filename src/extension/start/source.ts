// Where a run's input comes from: the open document, a selection, a picked file or a typed sentence.
import * as vscode from 'vscode';
import { counted, oneLine } from '../../model/words.js';
import { withoutMarkup } from '../without-markup.js';

export type Source = { file: string } | { text: string };

const PROSE = ['markdown', 'plaintext', 'restructuredtext', 'asciidoc'];

interface Item extends vscode.QuickPickItem {
  source: () => Source | Promise<Source | undefined>;
}

export const uriOf = (source: Source): vscode.Uri | undefined =>
  'file' in source ? vscode.Uri.file(source.file) : vscode.window.activeTextEditor?.document.uri;

/** The engine reads a file from disk, so what the user sees is saved first. */
export async function sourceOf(uri: vscode.Uri): Promise<Source> {
  if (uri.scheme !== 'file') return { text: (await vscode.workspace.openTextDocument(uri)).getText() };
  await vscode.workspace.textDocuments.find((open) => open.isDirty && open.uri.toString() === uri.toString())?.save();
  return { file: uri.fsPath };
}

export async function pickFile(noun: string): Promise<Source | undefined> {
  const filters = { Documents: ['md', 'markdown', 'txt'], 'All files': ['*'] };
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const [uri] = (await vscode.window.showOpenDialog({ title: `Pick the ${noun}`, filters, defaultUri })) ?? [];
  return uri && sourceOf(uri);
}

/** `typed` is the hint for a sentence; without it, none is taken. */
export async function pickSource(title: string, noun: string, typed?: string): Promise<Source | undefined> {
  const offers = offersFor(noun);
  const picker = vscode.window.createQuickPick<Item>();
  const sentence = () => (typed === undefined ? '' : picker.value.trim());
  Object.assign(picker, { title, items: offers, placeholder: typed ?? `Choose the ${noun}`, ignoreFocusOut: true });
  const typedItem = (text: string): Item => ({
    label: `$(play) ${withoutMarkup(text)}`,
    description: 'Press Enter to start',
    alwaysShow: true,
    source: () => ({ text }),
  });
  picker.onDidChangeValue(() => (picker.items = sentence() ? [typedItem(sentence())] : offers));
  const chosen = await new Promise<Item | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(sentence() ? typedItem(sentence()) : picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  });
  picker.dispose();
  return chosen?.source();
}

function offersFor(noun: string): Item[] {
  const offers: Item[] = [];
  const editor = vscode.window.activeTextEditor;
  const text = editor?.document.getText(editor.selection) ?? '';
  if (text.trim())
    offers.push({
      label: '$(selection) The selection',
      description: counted(text.trim().split('\n').length, 'line'),
      detail: withoutMarkup(oneLine(text)),
      source: () => ({ text }),
    });
  if (editor && PROSE.includes(editor.document.languageId))
    offers.push({
      label: `$(file-text) The open ${noun}`,
      description: withoutMarkup(vscode.workspace.asRelativePath(editor.document.uri)),
      source: () => sourceOf(editor.document.uri),
    });
  return [...offers, { label: '$(folder-opened) Pick a file…', source: () => pickFile(noun) }];
}
