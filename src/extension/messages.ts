// Notifications. Their text may come from an agent or a repository, so none of it may become a link or a command.
import * as vscode from 'vscode';
import { messageOf, Refusal } from '../model/errors.js';
import { withoutMarkup } from './without-markup.js';

/** What each button does, by its label. */
export type Buttons = Record<string, () => unknown>;

const SHOW = {
  info: 'showInformationMessage',
  warning: 'showWarningMessage',
  error: 'showErrorMessage',
} as const;
export type Level = keyof typeof SHOW;

/** Returns at once, since a notification may stay unanswered for good. */
export function notify(level: Level, text: string, buttons: Buttons = {}): void {
  Promise.resolve(vscode.window[SHOW[level]](withoutMarkup(text), ...Object.keys(buttons)))
    .then((label) => (label === undefined ? undefined : buttons[label]?.()))
    .catch(showError);
}

export const runCommand = (name: string, ...args: unknown[]): Thenable<unknown> =>
  vscode.commands.executeCommand(`adversarialLoop.${name}`, ...args);

export function showError(error: unknown): void {
  const message = messageOf(error);
  // The rest of that message is about the command line, and the button shows the same ways.
  const text = message.startsWith('No agent') ? message.replace(/ Install .*|\n.*/s, '') : message;
  notify(error instanceof Refusal ? 'warning' : 'error', text, buttonsFor(message));
}

function buttonsFor(message: string): Buttons {
  const [, file, line] = /^((?:[A-Z]:)?[/\\].*?\.(?:ya?ml|toml))(?:(?::|, line )(\d+))?/i.exec(message) ?? [];
  if (file) return { 'Open file': () => showLine(vscode.Uri.file(file), Number(line ?? 1)) };
  return /\bagent\b|\bseat\b/i.test(message) ? { 'Choose agents': () => runCommand('chooseAgents') } : {};
}

export const lineRange = (line = 1): vscode.Range => new vscode.Range(line - 1, 0, line - 1, 0);

export async function showLine(uri: vscode.Uri, line?: number): Promise<void> {
  await vscode.commands.executeCommand('vscode.open', uri, line === undefined ? {} : { selection: lineRange(line) });
}

/** Makes a function show its failure, in place of rejecting. */
export const guarded =
  <Args extends unknown[]>(work: (...args: Args) => unknown) =>
  async (...args: Args): Promise<void> => {
    try {
      await work(...args);
    } catch (error) {
      showError(error);
    }
  };

/** Nothing, if the user cancels. */
export async function askText(title: string, prompt: string, placeHolder?: string): Promise<string | undefined> {
  const text = await vscode.window.showInputBox({
    title,
    placeHolder,
    prompt: withoutMarkup(prompt),
    ignoreFocusOut: true,
    validateInput: (value) => (value.trim() ? undefined : 'Type a few words, or press Escape to cancel.'),
  });
  return text?.trim();
}
