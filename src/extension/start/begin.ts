// The steps that every start shares: what only the user can say, then the run, then its page.
import { signIn } from '../forge/sign-in.js';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { startRun, type StartRequest } from '../../client/start.js';
import type { SetUp } from '../../client/set-up.js';
import type { Flags } from '../../model/settings.js';
import { counted } from '../../model/words.js';
import { holds } from '../discovery.js';
import { obtainConsent } from '../lm/models.js';
import { editorSeats } from '../lm/seats.js';
import { runCommand, showError } from '../messages.js';
import { enqueue } from '../queue/enqueue.js';
import type { Services } from '../services.js';
import { editorOptions } from '../flags.js';
import { preference } from '../settings.js';
import { launcherOf } from '../worker.js';
import type { Input } from './methods.js';
import { includesUncommitted, readinessOf } from './readiness.js';

/** False, if the user cancels. What keeps a run from starting is thrown before they are asked anything. */
export async function begin(
  services: Services,
  workdir: string,
  input: Input,
  given: Flags = {},
  { isQueued = false } = {},
): Promise<boolean> {
  const { setUp, problem } = await readinessOf(services, workdir, input.workflow);
  if (problem) throw problem;
  const isReview = input.workflow === 'review';
  if (!setUp.isRepository && !isReview && !(await mayInitialise(workdir))) return false;

  const flags: Flags = { noMerge: !isQueued && !preference('landAutomatically'), ...given };
  if (!isReview) {
    flags.includeUncommitted ??= includesUncommitted(setUp) ?? (await askAboutUncommitted(setUp));
    if (flags.includeUncommitted === undefined) return false;
  }
  const checkout = (await services.repositories.open(workdir))?.repository.checkout ?? workdir;
  const readsUserFiles = isReview || flags.includeUncommitted === true || !setUp.isRepository;
  if (readsUserFiles && !(await offerToSave(checkout))) return false;
  const { registry, ...seats } = setUp.settings;
  const access = services.context.languageModelAccessInformation;
  await obtainConsent(editorSeats(seats), access);
  await signIn(workdir, setUp.settings.pr === true);

  await (isQueued ? enqueue : launch)(services, { workdir, input, flags, ...editorOptions(services, workdir) });
  // A list of providers may fall back to a model in the night, when nobody is there to be asked.
  await obtainConsent(editorSeats({ registry }), access).catch(showError);
  return true;
}

export async function launch(services: Services, request: StartRequest): Promise<void> {
  const { repositories } = services;
  const progress = { location: vscode.ProgressLocation.Window, title: 'Starting the run' };
  const started = await vscode.window.withProgress(progress, () => startRun(request, launcherOf(services.context)));
  const run = { runs: (await repositories.open(request.workdir)) ?? started.runs, id: started.id };
  repositories.refresh(run);
  await runCommand('showRun', { run });
}

async function mayInitialise(workdir: string): Promise<boolean> {
  const detail = 'A run works on a branch of its own. The files that are here now become the first commit.';
  const message = `${basename(workdir)} is not a git repository. Make it one?`;
  return Boolean(await vscode.window.showInformationMessage(message, { modal: true, detail }, 'Create repository'));
}

/** Nothing, if the user cancels. */
async function askAboutUncommitted({ uncommitted }: SetUp): Promise<boolean | undefined> {
  const title = `You have uncommitted work in ${counted(uncommitted.length, 'file')}`;
  const items = [
    { label: 'Leave it out', detail: 'Start from the last commit. The result lands as one commit.', include: false },
    {
      label: 'Include it',
      detail: 'Start from your files as they are. The result lands as uncommitted edits.',
      include: true,
    },
  ];
  return (await vscode.window.showQuickPick(items, { title, ignoreFocusOut: true }))?.include;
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
