import * as vscode from 'vscode';
import { withSite } from '../../client/forge.js';
import { referenceIn } from '../../forge/address.js';
import type { Forge, Issue } from '../../forge/forge.js';
import { oneLine } from '../../model/words.js';
import { withoutMarkup } from '../without-markup.js';
import { signIn } from './sign-in.js';

interface Item extends vscode.QuickPickItem {
  /** A number or an address. */
  reference: string;
}

export const pickIssue = (workdir: string): Promise<string | undefined> =>
  pick(workdir, 'Start from an issue', 'issue', (forge) => forge.openIssues());

export const pickPullRequest = (workdir: string): Promise<string | undefined> =>
  pick(workdir, 'Review a pull request', 'pull request', (forge) => forge.openPullRequests());

/** Lists the open ones, and takes the number or the address of any other. Nothing, if the user cancels. */
async function pick(workdir: string, title: string, noun: string, list: (forge: Forge) => Promise<Issue[]>) {
  await signIn(workdir, true);
  const progress = { location: vscode.ProgressLocation.Window, title: `Reading the open ${noun}s` };
  const open = await vscode.window.withProgress(progress, () =>
    withSite({ workdir, flags: {} }, ({ forge }) => list(forge)),
  );
  const items = open.map(({ number, title }): Item => ({
    label: withoutMarkup(oneLine(title)),
    description: `#${number}`,
    reference: String(number),
  }));

  const box = vscode.window.createQuickPick<Item>();
  const placeholder = `${items.length > 0 ? `Choose an open ${noun}, or type` : `No ${noun} is open. Type`} a number or an address`;
  Object.assign(box, { title, placeholder, items, matchOnDescription: true, ignoreFocusOut: true });
  box.onDidChangeValue((typed) => {
    const number = referenceIn(typed)?.number;
    const isListed = items.some(({ reference }) => reference === typed.trim().replace('#', ''));
    const named = { label: `Take ${noun} ${number ?? ''}`, reference: typed, alwaysShow: true };
    box.items = number === undefined || isListed ? items : [named, ...items];
  });
  const picked = await new Promise<Item | undefined>((resolve) => {
    box.onDidAccept(() => box.selectedItems[0] && resolve(box.selectedItems[0]));
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  box.dispose();
  return picked?.reference;
}
