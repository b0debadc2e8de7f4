import type * as vscode from 'vscode';
import type { AgentsView } from './agents/agents-view.js';
import type { RunPages } from './page/run-pages.js';
import type { Repositories } from './repositories.js';
import type { Places } from './review/places.js';
import type { Problems } from './review/problems.js';
import type { RunsView } from './tree/runs-view.js';

/** What the extension's commands work with. */
export interface Services {
  context: vscode.ExtensionContext;
  repositories: Repositories;
  places: Places;
  problems: Problems;
  runsView: RunsView;
  agentsView: AgentsView;
  pages(): Promise<RunPages>;
}
