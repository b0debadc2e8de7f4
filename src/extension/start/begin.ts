// The steps that every start shares: what only the user can say, then the run, then its page.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { hasUncommittedWork } from '../../client/changes.js';
import { currentSeating } from '../../client/seating.js';
import { startRun, type StartRequest } from '../../client/start.js';
import type { Flags } from '../../model/settings.js';
import { counted } from '../../model/words.js';
import { holds } from '../discovery.js';
import { editorSeats } from '../lm/seats.js';
import { runCommand } from '../messages.js';
import type { Services } from '../services.js';
import { flagsFromSettings } from '../flags.js';
import { preference } from '../settings.js';
import { askForGateOnce, rememberedGate } from './gate.js';

type Input = StartRequest['input'];

export async function begin(services: Services, workdir: string, input: Input, extra: Flags = {}): Promise<void> {
  const { workflow } = input;
  const isReview = workflow === 'review';
  const runs = await services.repositories.open(workdir);
  if (!runs && !isReview && !(await mayInitialise(workdir))) return;

  const preferences = flagsFromSettings(workdir);
  const flags: Flags = { noMerge: !preference('landAutomatically'), ...extra };
  if (runs && !isReview && (await hasUncommittedWork(runs))) {
    flags.includeUncommitted = await includeUncommitted();
    if (flags.includeUncommitted === undefined) return;
  }
  if ((isReview || flags.includeUncommitted) && !(await offerToSave(runs?.repository.checkout ?? workdir))) return;
  await consentTo(services, editorSeats({ ...(await currentSeating(workdir)), ...preferences, ...flags }));
  const buildsCode = !isReview && workflow !== 'spec' && workflow !== 'plan';
  if (runs && buildsCode && !(await askForGateOnce(services, workdir))) return;

  await launch(services, {
    workdir,
    input,
    flags,
    preferences,
    defaults: { wait: true, ...rememberedGate(services, workdir) },
  });
}

export async function launch(services: Services, request: StartRequest): Promise<void> {
  const { repositories } = services;
  const progress = { location: vscode.ProgressLocation.Window, title: 'Starting the loop' };
  const started = await vscode.window.withProgress(progress, () => startRun(request, repositories.launcher));
  const run = { runs: (await repositories.open(request.workdir)) ?? started.runs, id: started.id };
  repositories.refresh(run);
  await runCommand('showRun', { run });
  // A registry may fall back to a model in the night, when nobody is there to be asked.
  await consentTo(services, editorSeats({ registry: run.runs.read(run.id).settings.registry }));
}

async function consentTo({ context }: Services, seats: string[]): Promise<void> {
  if (seats.length > 0)
    await (await import('../lm/models.js')).obtainConsent(seats, context.languageModelAccessInformation);
}

async function mayInitialise(workdir: string): Promise<boolean> {
  const detail = 'A run works on a branch of its own. The files that are here now become the first commit.';
  const message = `${basename(workdir)} is not a git repository. Make it one?`;
  return Boolean(await vscode.window.showInformationMessage(message, { modal: true, detail }, 'Create repository'));
}

/** Nothing, if the user cancels. */
async function includeUncommitted(): Promise<boolean | undefined> {
  const choice = preference('uncommittedWork');
  if (choice !== 'ask') return choice === 'include';
  const items = [
    { label: 'Leave it out', detail: 'Start from the last commit. The result lands as one commit.', include: false },
    {
      label: 'Include it',
      detail: 'Start from your files as they are. The result lands as uncommitted edits.',
      include: true,
    },
  ];
  return (await vscode.window.showQuickPick(items, { title: 'You have uncommitted work', ignoreFocusOut: true }))
    ?.include;
}

/** False, if the user cancels. */
async function offerToSave(checkout: string): Promise<boolean> {
  const root = vscode.Uri.file(checkout).fsPath;
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && holds(root, uri.fsPath));
  if (unsaved.length === 0) return true;
  const [save, leave] = ['Save and go on', 'Use what is on disk'];
  const title = `${counted(unsaved.length, 'file')} with unsaved changes`;
  const choice = await vscode.window.showQuickPick([save, leave], { title, ignoreFocusOut: true });
  if (choice === save) for (const document of unsaved) await document.save();
  return choice !== undefined;
}
