// Asks who builds, reviews and arbitrates, and saves that for the editor and the command line alike.
import * as vscode from 'vscode';
import { saveSeating } from '../../client/seating.js';
import { readSetUp } from '../../client/set-up.js';
import type { Flags } from '../../model/settings.js';
import { editorOptions } from '../flags.js';
import { notify, runCommand, showLine } from '../messages.js';
import type { Services } from '../services.js';
import { configuration } from '../settings.js';
import { likelyProject, projectsOf } from '../start/where.js';
import { findCandidates, type Candidate } from './candidates.js';

export type Chosen = Required<Pick<Flags, 'devCmd' | 'reviewCmd' | 'arbiterCmd'>>;

const QUESTIONS = [
  ['devCmd', 'Who builds the change and fixes it?'],
  ['reviewCmd', 'Who reviews it? A different agent has different blind spots'],
  ['arbiterCmd', 'Who decides when the two still disagree after the last round?'],
] as const;

const NO_ARBITER: Candidate = {
  label: 'Nobody',
  detail: 'A run with open findings is not approved, and you decide.',
  choose: () => '',
};

/** The command of the palette. */
export async function chooseAgents(services: Services): Promise<void> {
  const saved = await chooseAndSave(services, likelyProject(projectsOf(services)));
  if (!saved?.applies) return;
  notify('info', 'Your agents are saved, for the editor and the command line.', {
    'Start a run': () => runCommand('start'),
    'Open file': () => showLine(vscode.Uri.file(saved.file)),
  });
}

/** Nothing, if the user cancels. They are told if something else overrules their choice in `workdir`. */
export async function chooseAndSave(
  services: Services,
  workdir: string | undefined,
): Promise<{ chosen: Chosen; file: string; applies: boolean } | undefined> {
  const chosen = await choose();
  if (!chosen) return undefined;
  const file = await saveSeating(chosen);
  // These settings would beat what was just saved.
  for (const [seat] of QUESTIONS)
    if (configuration().inspect(seat)?.globalValue !== undefined) await configuration().update(seat, undefined, true);
  services.agentsView.refresh();

  const inUse = workdir ? (await readSetUp(workdir, 'loop', editorOptions(services, workdir))).settings : chosen;
  const applies = QUESTIONS.every(([seat]) => String(inUse[seat] ?? '') === String(chosen[seat]));
  if (!applies)
    notify(
      'warning',
      "Your agents are saved, but this project uses others. They are set in the repository's .adversarial/config.yaml, by an environment variable, or by the list of providers in your settings.",
    );
  return { chosen, file, applies };
}

async function choose(): Promise<Chosen | undefined> {
  const found = findCandidates();
  const commands: string[] = [];
  for (const [seat, placeHolder] of QUESTIONS) {
    const items = found.then(({ usable, unusable }) => [
      ...usable,
      ...(seat === 'arbiterCmd' ? [NO_ARBITER] : unusable),
    ]);
    const title = `Choose agents (${commands.length + 1}/${QUESTIONS.length})`;
    const picked = await vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true });
    const command = await picked?.choose?.();
    if (command === undefined) return undefined;
    commands.push(command);
  }
  const [devCmd = '', reviewCmd = '', arbiterCmd = ''] = commands;
  return { devCmd, reviewCmd: [reviewCmd], arbiterCmd };
}
