// Notifications. Their text may come from an agent or a repository, so none of it may become a link or a command.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, Refusal, UsageError } from '../model/errors.js';
import { seatSchema } from '../model/roles.js';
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
  notify(error instanceof Refusal ? 'warning' : 'error', messageOf(error), remediesFor(error));
}

/** The user mends it by choosing other agents. */
export const isAboutAgents = (error: unknown): boolean =>
  error instanceof UsageError && seatSchema.options.some((seat) => error.remedy.option === `${seat}Cmd`);

function remediesFor(error: unknown): Buttons {
  if (isAboutAgents(error)) return { 'Choose agents': () => runCommand('chooseAgents') };
  const place = error instanceof UsageError ? error.remedy.place : undefined;
  if (!place || !isAbsolute(place.file) || !existsSync(place.file)) return {};
  return { 'Open file': () => showLine(vscode.Uri.file(place.file), place.line) };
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
