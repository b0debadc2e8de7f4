import * as vscode from 'vscode';
import { LIMITS } from '../../model/limits.js';
import { guarded } from '../messages.js';
import { onDidChangeSetting, preference } from '../settings.js';
import type * as Lenses from './lenses.js';

const MARKDOWN = ['file', 'untitled'].map((scheme) => ({ language: 'markdown', scheme }));
const TYPING_MS = 200;

const isInput = (document: vscode.TextDocument) =>
  vscode.languages.match(MARKDOWN, document) > 0 && document.getText().length <= LIMITS.documentBytes;

/** CodeLens and a plan's diagnostics. The parsers load with the first Markdown file. */
export function watchDocuments(load: () => Promise<typeof Lenses>): vscode.Disposable {
  const faults = vscode.languages.createDiagnosticCollection('adversarial-loop-plans');
  const lensesChanged = new vscode.EventEmitter<void>();
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();

  const check = guarded(async (document: vscode.TextDocument) => {
    timers.delete(document);
    const found = !document.isClosed && isInput(document) ? (await load()).faultsOf(document) : undefined;
    faults.set(document.uri, found);
  });
  function checkSoon(document: vscode.TextDocument): void {
    if (document.languageId !== 'markdown') return;
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => void check(document), TYPING_MS),
    );
  }
  vscode.workspace.textDocuments.forEach(checkSoon);

  return vscode.Disposable.from(
    faults,
    vscode.workspace.onDidOpenTextDocument(checkSoon),
    vscode.workspace.onDidCloseTextDocument(checkSoon),
    vscode.workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)),
    onDidChangeSetting('codeLens', () => lensesChanged.fire()),
    vscode.languages.registerCodeLensProvider(MARKDOWN, {
      onDidChangeCodeLenses: lensesChanged.event,
      async provideCodeLenses(document) {
        // A draft among a run's reports is answered, not started.
        const isDraft = /\/\.adversarial-(loop|plan)\//.test(document.uri.path);
        const isOwn = !isDraft && (document.isUntitled || vscode.workspace.getWorkspaceFolder(document.uri));
        return preference('codeLens') && isOwn && isInput(document) ? (await load()).lensesOf(document) : [];
      },
    }),
  );
}
