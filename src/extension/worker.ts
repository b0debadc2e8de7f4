import type * as vscode from 'vscode';
import { detachedWorker, type Launcher } from '../client/launch.js';
import { Runs } from '../client/runs.js';

/** A run's worker is a process of its own, which outlasts the window. */
export const launcherOf = (context: vscode.ExtensionContext): Launcher =>
  detachedWorker(context.asAbsolutePath('dist/node/worker.js'));

export const openRuns = (context: vscode.ExtensionContext, folder: string): Promise<Runs | undefined> =>
  Runs.open(folder, launcherOf(context));
