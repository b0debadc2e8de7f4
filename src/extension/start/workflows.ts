// One command for each way to start a run. A menu or a CodeLens gives the file; the palette opens the front door.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Handler } from '../commands/register.js';
import { askText } from '../messages.js';
import type { Services } from '../services.js';
import { begin } from './begin.js';
import { openDoor } from './door.js';
import { METHODS, type Method } from './methods.js';
import { pickFile, sourceOf } from './source.js';
import { pickWorkdir } from './where.js';

const DOUBLE_CLICK_MS = 800;

/** A second click, while the first is still starting its run, starts no other. */
function oncePerClick(handler: Handler): Handler {
  const starting = new Set<string>();
  return async (services, subject, only) => {
    const uri = subject instanceof vscode.Uri ? subject : (subject as vscode.SourceControl | undefined)?.rootUri;
    const key = [uri?.toString(), idsIn(only)].join();
    if (starting.has(key)) return;
    starting.add(key);
    const secondClickHasPassed = sleep(DOUBLE_CLICK_MS);
    try {
      await handler(services, subject, only);
    } finally {
      void secondClickHasPassed.then(() => starting.delete(key));
    }
  };
}

/** Menus add arguments of their own, such as the Explorer's other selected files. */
const idsIn = (only: unknown) => (typeof only === 'string' ? [only] : undefined);

function startBy(method: Method): Handler {
  const fromFile = oncePerClick(async (services, file, only) => {
    const uri = file as vscode.Uri;
    const workdir = await pickWorkdir(services, uri);
    if (workdir) await begin(services, workdir, await method.inputFor(await sourceOf(uri), idsIn(only)));
  });
  return (services, file, only) =>
    file instanceof vscode.Uri ? fromFile(services, file, only) : openDoor(services, method);
}

export const start = startBy(METHODS.build);
export const startFromBrief = startBy(METHODS.brief);
export const writeSpec = startBy(METHODS.spec);
export const writePlan = startBy(METHODS.plan);
export const runPlan = startBy(METHODS.steps);
export const deliver = startBy(METHODS.deliver);
export const reviewAgainstPlan = startBy(METHODS.check);

/** From the list that the engine saved, which it finds by itself. */
export const runDeliverables = oncePerClick(async (services, file, only) => {
  const uri = file instanceof vscode.Uri ? file : undefined;
  if (uri) await sourceOf(uri);
  const workdir = await pickWorkdir(services, uri);
  if (workdir) await begin(services, workdir, { workflow: 'deliver', only: idsIn(only) });
});

/** Source Control's title bar gives its repository. */
export const reviewChanges = oncePerClick(async (services, control) => {
  const root = (control as Partial<vscode.SourceControl> | undefined)?.rootUri;
  const workdir = root?.fsPath ?? (await pickWorkdir(services));
  if (workdir) await begin(services, workdir, { workflow: 'review' });
});

export const reviewFile = oncePerClick(async (services, file) => {
  const uri = file instanceof vscode.Uri ? file : vscode.window.activeTextEditor?.document.uri;
  const source = await (uri?.scheme === 'file' ? sourceOf(uri) : pickFile('file to review'));
  if (!source || !('file' in source)) return;
  const workdir = await pickWorkdir(services, vscode.Uri.file(source.file));
  if (workdir) await begin(services, workdir, { workflow: 'review', file: source.file });
});

export async function reviewBranch(services: Services): Promise<void> {
  const workdir = await pickWorkdir(services);
  const prompt = 'The branch to compare this one with, or a range of commits.';
  const base = workdir && (await askText('Review a branch or a range', prompt, 'main, or HEAD~3..HEAD'));
  if (base) await begin(services, workdir, { workflow: 'review' }, { base });
}
