import * as vscode from 'vscode';
import { listDismissals, withdrawDismissal } from '../../client/dismissals.js';
import { counted, oneLine } from '../../model/words.js';
import { withoutMarkup } from '../without-markup.js';
import { notify } from '../messages.js';
import type { Services } from '../services.js';

export async function showDismissals({ repositories }: Services): Promise<void> {
  const items = repositories.all.flatMap((runs) =>
    listDismissals(runs).map(({ id, file = '', summary, reason }) => ({
      runs,
      id,
      label: withoutMarkup(oneLine(summary)),
      description: withoutMarkup(oneLine(file)),
      detail: withoutMarkup(oneLine(reason, 300)),
    })),
  );
  if (items.length === 0) {
    notify('info', 'No finding has been dismissed here.');
    return;
  }
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Dismissed findings',
    placeHolder: 'Pick those to withdraw, so that later reviews may raise them again',
    canPickMany: true,
  });
  for (const { runs, id } of picked ?? []) await withdrawDismissal(runs, id);
  if (picked?.length) notify('info', `${counted(picked.length, 'dismissal')} withdrawn.`);
}
