import * as vscode from 'vscode';
import { oneLine } from '../../model/words.js';
import { runCommand } from '../messages.js';
import type { RunRef } from '../run-ref.js';

/** What a command is about. A tree node is one, so menus pass it as it is. */
export interface Target {
  run?: RunRef;
  track?: string;
  finding?: string;
  question?: string;
  choice?: string;
  call?: number;
  path?: string;
  url?: string;
}

export interface Node extends Target {
  item(): vscode.TreeItem;
  children?(): Node[] | Promise<Node[]>;
}

type Click = [command: string, target: Target];

interface Row {
  /** Lets the editor keep the row's selection and folding across refreshes. */
  id: string;
  label: string;
  description?: string;
  /** What a screen reader says besides, since it cannot see the icon. */
  spoken?: string;
  tooltip?: string;
  icon?: vscode.ThemeIcon;
  context?: string;
  fold?: 'Collapsed' | 'Expanded';
  click?: Click;
}

/** Every text is a plain string, which the tree never reads as markup. */
export function row({ id, label, description, spoken, tooltip, icon, context, fold, click }: Row): vscode.TreeItem {
  const texts = [label, description ?? '', spoken ?? ''].map((text) => oneLine(text, 200));
  const item = new vscode.TreeItem(texts[0] ?? '', vscode.TreeItemCollapsibleState[fold ?? 'None']);
  item.id = id;
  item.description = texts[1];
  item.tooltip = tooltip?.slice(0, 2000);
  item.iconPath = icon;
  item.contextValue = context;
  item.accessibilityInformation = { label: texts.filter(Boolean).join(', ') };
  if (click) item.command = { title: 'Open', command: commandFor(id, click) };
  return item;
}

const clicks = new Map<string, { command: string; click: Click }>();

/** The editor forgets a row's command arguments at each refresh, and a click just then fails. So a row has its own. */
function commandFor(id: string, click: Click): string {
  const known = clicks.get(id);
  const entry = known ?? { command: `_adversarialLoop.row${clicks.size}`, click };
  if (!known) vscode.commands.registerCommand(entry.command, () => runCommand(...entry.click));
  entry.click = click;
  clicks.set(id, entry);
  return entry.command;
}
