// Finds what a command is about, by asking where a menu did not say.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { placeOf, rank, type Finding } from '../../model/finding.js';
import { oneLine } from '../../model/words.js';
import { describeFinding, describeRun, iconOf, lookOfFinding, lookOfRun, nameOf } from '../appearance.js';
import { withoutMarkup } from '../without-markup.js';
import { notify } from '../messages.js';
import type { ListedRun, Repositories } from '../repositories.js';
import { revisionOf } from '../review/revision-uri.js';
import type { RunRef } from '../run-ref.js';
import type { Target } from '../tree/node.js';

/** `verb` ends the sentence "Pick the run to…". With one run that fits, nothing is asked. */
export async function pickRun(
  repositories: Repositories,
  given: Target | vscode.Uri | undefined,
  verb: string,
  fits: (run: ListedRun) => boolean,
): Promise<RunRef | undefined> {
  const named = given instanceof vscode.Uri ? (await revisionOf(given, repositories))?.run : given?.run;
  if (named) return named;
  const items = repositories
    .listed()
    .filter(fits)
    .map(({ runs, id, summary }) => ({
      run: { runs, id },
      label: withoutMarkup(nameOf(summary, 72)),
      description: `${describeRun(summary)} · ${id}`,
      detail: repositories.checkouts.length > 1 ? withoutMarkup(basename(runs.repository.checkout)) : undefined,
      iconPath: iconOf(lookOfRun(summary)),
    }));
  if (items.length === 0) notify('info', `There is no run to ${verb}.`);
  return (items.length < 2 ? items[0] : await vscode.window.showQuickPick(items, { title: `Pick the run to ${verb}` }))
    ?.run;
}

/** Nothing, if the user cancels or picks none. */
export async function pickFindings(title: string, findings: Finding[], picked: boolean): Promise<string[] | undefined> {
  const items = rank(findings).map((finding) => ({
    id: finding.id,
    label: withoutMarkup(oneLine(finding.summary)),
    description: withoutMarkup(oneLine(`${describeFinding(finding)} · ${placeOf(finding)}`)),
    iconPath: iconOf(lookOfFinding(finding)),
    picked,
  }));
  const chosen = await vscode.window.showQuickPick(items, { title, canPickMany: true, ignoreFocusOut: true });
  return chosen?.length ? chosen.map(({ id }) => id) : undefined;
}
