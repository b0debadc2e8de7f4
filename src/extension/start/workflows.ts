// One command for each way to start a run. A menu or a CodeLens gives the file; the palette gives nothing.
import * as vscode from 'vscode';
import type { StartRequest } from '../../client/start.js';
import { Refusal } from '../../model/errors.js';
import { reportedFindingSchema, stands } from '../../model/finding.js';
import { findingsOf } from '../../model/state.js';
import { askText } from '../messages.js';
import type { RunRef } from '../run-actions.js';
import type { Services } from '../services.js';
import { begin } from './begin.js';
import { pickFile, pickSource, sourceOf, uriOf, type Source } from './source.js';
import { pickWorkdir } from './where.js';

type Input = StartRequest['input'];

/** Menus add arguments of their own, such as the Explorer's other selected files. */
const idsIn = (only: unknown) => (typeof only === 'string' ? [only] : undefined);

const from =
  (ask: Parameters<typeof pickSource>, toInput: (source: Source, only?: string[]) => Input | Promise<Input>) =>
  async (services: Services, file?: unknown, only?: unknown): Promise<void> => {
    const source = await (file instanceof vscode.Uri ? sourceOf(file) : pickSource(...ask));
    const workdir = source && (await pickWorkdir(services, uriOf(source)));
    if (workdir) await begin(services, workdir, await toInput(source, idsIn(only)));
  };

const SENTENCE = 'Type what you want built, or choose below';

export const start = from(['Start adversarial loop', 'spec', SENTENCE], async (source) => {
  const { looksLikePlan } = await import('../../model/plan.js');
  const text = 'text' in source ? source.text : (await vscode.workspace.openTextDocument(source.file)).getText();
  return looksLikePlan(text) ? { workflow: 'steps', plan: source } : { workflow: 'loop', spec: source };
});

export const startFromBrief = from(['Start from a brief', 'brief', SENTENCE], (brief) => ({
  workflow: 'brief',
  brief,
}));

export const writeSpec = from(['Write a spec', 'brief', SENTENCE], (brief) => ({ workflow: 'spec', brief }));

export const writePlan = from(['Write a plan', 'spec'], (spec) => ({ workflow: 'plan', spec }));

export const runPlan = from(['Run a plan', 'plan'], (plan, only) => ({ workflow: 'steps', plan, only }));

export const deliver = from(['Split a brief into deliverables', 'brief', SENTENCE], (brief) => ({
  workflow: 'deliver',
  brief,
}));

/** From the list that the engine saved, which it finds by itself. */
export async function runDeliverables(services: Services, file?: unknown, only?: unknown): Promise<void> {
  const uri = file instanceof vscode.Uri ? file : undefined;
  if (uri) await sourceOf(uri);
  const workdir = await pickWorkdir(services, uri);
  if (workdir) await begin(services, workdir, { workflow: 'deliver', only: idsIn(only) });
}

/** Source Control's title bar gives its repository. */
export async function reviewChanges(services: Services, control?: unknown): Promise<void> {
  const root = (control as Partial<vscode.SourceControl> | undefined)?.rootUri;
  const workdir = root?.fsPath ?? (await pickWorkdir(services));
  if (workdir) await begin(services, workdir, { workflow: 'review' });
}

export async function reviewFile(services: Services, file?: unknown): Promise<void> {
  const uri = file instanceof vscode.Uri ? file : vscode.window.activeTextEditor?.document.uri;
  const source = await (uri?.scheme === 'file' ? sourceOf(uri) : pickFile('file to review'));
  if (!source || !('file' in source)) return;
  const workdir = await pickWorkdir(services, uriOf(source));
  if (workdir) await begin(services, workdir, { workflow: 'review', file: source.file });
}

export async function reviewBranch(services: Services): Promise<void> {
  const workdir = await pickWorkdir(services);
  const prompt = 'The branch to compare this one with, or a range of commits.';
  const base = workdir && (await askText('Review a branch or a range', prompt, 'main, or HEAD~3..HEAD'));
  if (base) await begin(services, workdir, { workflow: 'review' }, { base });
}

export const reviewAgainstPlan = from(['Review my changes against a plan', 'plan'], (plan) => ({
  workflow: 'review',
  plan,
}));

/** The findings go in the form of a final.json. The file itself may be a newer run's by now. */
export async function planFixes(services: Services, { runs, id }: RunRef): Promise<void> {
  const state = runs.read(id);
  const findings = findingsOf(state)
    .filter(stands)
    .map((finding) => reportedFindingSchema.parse(finding));
  if (findings.length === 0) throw new Refusal(`${id} has no finding left to fix.`);
  const input: Input = {
    workflow: 'plan',
    spec: { text: `Fix the findings of ${id}, and change nothing else.` },
    findings: { text: JSON.stringify({ findings }) },
  };
  await begin(services, state.origin.workdir, input, { feature: `${state.settings.feature}-fixes` });
}
