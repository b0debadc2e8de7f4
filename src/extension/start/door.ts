// The front door: one box that takes the task, shows what the run will use, and lets the user change that.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { oneLine } from '../../model/words.js';
import { chooseAndSave } from '../agents/choose-agents.js';
import { pickIssue } from '../forge/pick.js';
import { guarded, isAboutAgents, runCommand, showError } from '../messages.js';
import type { Services } from '../services.js';
import { withoutMarkup } from '../without-markup.js';
import { begin } from './begin.js';
import { choiceRows, goesToQueue, type ChoiceRow, type Draft } from './door-rows.js';
import type { Input, Method } from './methods.js';
import { readinessOf, type Readiness } from './readiness.js';
import { sourceRows, type SourceRow } from './source.js';
import { askForFolder, likelyProject, pickWorkdir, projectsOf } from './where.js';

/** The sentence is kept there until a run has taken it. */
const SENTENCE = 'sentence';

interface LeavingRow extends vscode.QuickPickItem {
  leave: () => unknown;
}
interface IssueRow extends vscode.QuickPickItem {
  issueIn: (workdir: string) => Promise<string | undefined>;
}
type Row = SourceRow | IssueRow | ChoiceRow | LeavingRow;

export async function openDoor(services: Services, method: Method, { isQueued = false } = {}): Promise<void> {
  const memory = services.context.workspaceState;
  const projects = projectsOf(services);
  if (projects.length === 0) {
    askForFolder();
    return;
  }
  const draft: Draft = { method, isQueued, sentence: memory.get(SENTENCE, ''), workdir: likelyProject(projects) };

  for (;;) {
    const { workdir, method } = draft;
    const checking = workdir === undefined ? undefined : readinessOf(services, workdir, method.workflow);
    const row = await pickRow(services, draft, checking);
    if (!row) return;
    if ('leave' in row) {
      await row.leave();
      return;
    }
    if ('change' in row) await row.change();
    // The user may have been quicker than the check. The box then opens again, and says what is wrong.
    else if (!(await checking)?.problem) {
      const hasStarted = await ('source' in row
        ? startFromSource(services, draft, row)
        : startFromIssue(services, draft, row));
      if (hasStarted) return;
    }
  }
}

/** These give false if the user thinks better of it. */
async function startFromSource(services: Services, draft: Draft, row: SourceRow): Promise<boolean> {
  const source = await row.source();
  if (!source) return false;
  const workdir = (draft.workdir ??= await pickWorkdir(
    services,
    'file' in source ? vscode.Uri.file(source.file) : undefined,
  ));
  const hasStarted =
    workdir !== undefined && (await start(services, workdir, draft, await draft.method.inputFor(source)));
  if (hasStarted && 'text' in source && source.text === draft.sentence.trim())
    await services.context.workspaceState.update(SENTENCE, undefined);
  return hasStarted;
}

async function startFromIssue(services: Services, draft: Draft, row: IssueRow): Promise<boolean> {
  const workdir = (draft.workdir ??= await pickWorkdir(services));
  const issue = workdir && (await row.issueIn(workdir));
  return issue ? start(services, workdir, draft, { workflow: 'loop', spec: { issue } }) : false;
}

const start = (services: Services, workdir: string, draft: Draft, input: Input) =>
  begin(services, workdir, input, { includeUncommitted: draft.includeUncommitted }, { isQueued: goesToQueue(draft) });

/** Nothing, if the user cancels. */
async function pickRow(services: Services, draft: Draft, checking?: Promise<Readiness>): Promise<Row | undefined> {
  const { title, noun, takesSentence } = draft.method;
  const box = vscode.window.createQuickPick();
  box.title = title;
  box.placeholder = takesSentence ? 'Type what you want built, or choose below' : `Choose the ${noun}`;
  box.value = takesSentence ? draft.sentence : '';
  box.ignoreFocusOut = true;
  box.busy = checking !== undefined;

  let readiness: Readiness | undefined;
  let isOpen = true;
  function draw(activeLabel?: string): void {
    const separator = { label: 'Select a line to change it', kind: vscode.QuickPickItemKind.Separator };
    const rows = [...taskRows(services, draft, readiness), separator, ...choiceRows(services, draft, readiness?.setUp)];
    // What is typed is the task, and no search.
    box.items = rows.map((row) => ({ ...row, alwaysShow: true }));
    box.activeItems = [box.items.find(({ label }) => label === activeLabel) ?? box.items.slice(0, 1)].flat();
  }
  box.onDidChangeValue((value) => {
    if (takesSentence) draft.sentence = value;
    void services.context.workspaceState.update(SENTENCE, draft.sentence);
    draw();
  });
  void guarded(async () => {
    readiness = await checking;
    if (!isOpen) return;
    box.busy = false;
    // The user may have moved to a line already, and Enter must not start the run in its place.
    draw(readiness?.problem ? undefined : box.activeItems[0]?.label);
  })();

  draw();
  const picked = await new Promise<Row | undefined>((resolve) => {
    box.onDidAccept(() => resolve((box.selectedItems[0] ?? box.items[0]) as Row));
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  isOpen = false;
  box.dispose();
  return picked;
}

function taskRows(services: Services, { method, sentence, workdir }: Draft, readiness?: Readiness): Row[] {
  const problem = readiness?.problem;
  if (problem) {
    const label = `$(warning) ${withoutMarkup(oneLine(problem.message, 200))}`;
    return isAboutAgents(problem)
      ? [{ label, detail: 'Press Enter to choose agents.', change: () => chooseAndSave(services, workdir) }]
      : [{ label, detail: 'Press Enter to see what to mend.', leave: () => showError(problem) }];
  }
  const text = method.takesSentence ? sentence.trim() : '';
  const sources = sourceRows(method.noun, workdir);
  const issue = { label: '$(issues) Pick an issue…', issueIn: pickIssue };
  if (!text)
    return [
      ...sources,
      ...(method.workflow === 'loop' ? [issue] : []),
      { label: '$(code-review) Review my changes', leave: () => runCommand('reviewChanges') },
    ];
  const where = workdir === undefined ? '' : ` in ${basename(workdir)}`;
  const label = `$(play) ${withoutMarkup(text)}`;
  return [{ label, detail: withoutMarkup(`Press Enter to start${where}.`), source: () => ({ text }) }, ...sources];
}
