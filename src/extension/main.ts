// Wires the views to the window's repositories.
import * as vscode from 'vscode';
import * as z from 'zod';
import { VERSION } from '../store/version.js';
import { AgentsView } from './agents/agents-view.js';
import { announce } from './announcements/announce.js';
import { offerToResume } from './announcements/interrupted.js';
import { CLI, putOnTerminalPath } from './command-line.js';
import { registerCommands } from './commands/register.js';
import { discover } from './discovery.js';
import { watchDocuments } from './documents/watch-documents.js';
import { serveModels } from './lm/serve-models.js';
import { offerMcpServer, type McpHost } from './mcp-server.js';
import { showError } from './messages.js';
import type { RunPages } from './page/run-pages.js';
import { wakeQueues } from './queue/wake.js';
import { Repositories } from './repositories.js';
import { Places } from './review/places.js';
import { Problems } from './review/problems.js';
import { provideRevisionFiles } from './review/revision-files.js';
import { showThreads } from './review/threads.js';
import { markUntestedHunks } from './review/untested.js';
import type { Services } from './services.js';
import { showStatusBar } from './status-bar.js';
import { RunsView } from './tree/runs-view.js';
import { shareUnsavedFiles } from './unsaved.js';

/** The ways into code that activation does not need. Behind them lies most of the engine. */
const ENTRY_POINTS = {
  runs: () => import('./worker.js'),
  commands: () => import('./commands/handlers.js'),
  pages: () => import('./page/run-pages.js'),
  lenses: () => import('./documents/lenses.js'),
  agentRows: () => import('./agents/agent-rows.js'),
  editorModels: () => import('./lm/served-call.js'),
};

export function activate(context: vscode.ExtensionContext): void {
  const repositories = new Repositories(async (folder) => (await ENTRY_POINTS.runs()).openRuns(context, folder));
  const ready = discover(repositories, context);
  const places = new Places();
  const problems = new Problems(repositories, places);
  const runsView = new RunsView(repositories, places, context.workspaceState, ready);
  const agentsView = new AgentsView(async () => (await ENTRY_POINTS.agentRows()).agentRows(services));
  let pages: Promise<RunPages> | undefined;
  const services: Services = {
    ...{ context, repositories, places, problems, runsView, agentsView },
    pages: () => (pages ??= loadPages(services)),
  };

  context.subscriptions.push(
    repositories,
    places,
    problems,
    runsView,
    agentsView,
    showStatusBar(repositories),
    announce(repositories),
    provideRevisionFiles(repositories),
    showThreads(services),
    markUntestedHunks(repositories),
    watchDocuments(ENTRY_POINTS.lenses),
    shareUnsavedFiles(repositories),
    serveModels(repositories, ENTRY_POINTS.editorModels),
    putOnTerminalPath(context),
    ...offerMcpServer(vscode as unknown as McpHost, context.asAbsolutePath(CLI), VERSION),
    registerCommands(services, async () => (await Promise.all([ENTRY_POINTS.commands(), ready]))[0].HANDLERS),
    restorePages(services),
  );
  ready.then(() => wakeQueues(repositories)).catch(showError);
  ready.then(() => offerToResume(repositories, context.workspaceState)).catch(showError);
}

async function loadPages(services: Services): Promise<RunPages> {
  const pages = new (await ENTRY_POINTS.pages()).RunPages(services);
  services.context.subscriptions.push(pages);
  return pages;
}

function restorePages(services: Services): vscode.Disposable {
  const { repositories } = services;
  return vscode.window.registerWebviewPanelSerializer('adversarialLoop.run', {
    async deserializeWebviewPanel(panel, state) {
      const saved = z.object({ checkout: z.string(), id: z.string() }).safeParse(state).data;
      const runs = saved && (await repositories.open(saved.checkout).catch(() => undefined));
      const run = runs && { runs, id: saved.id };
      if (run && repositories.summary(run)) (await services.pages()).restore(panel, run);
      else panel.dispose();
    },
  });
}
