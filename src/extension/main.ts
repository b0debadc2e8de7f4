// Wires the views to the window's repositories. Whatever a command needs is loaded when it is first run.
import * as vscode from 'vscode';
import * as z from 'zod';
import { detachedWorker } from '../client/launch.js';
import { createActions } from './actions.js';
import { showProviders } from './agents/providers-view.js';
import { announce } from './announcements.js';
import { offerMcpServer, putOnTerminalPath } from './command-line.js';
import { registerCommands } from './commands/register.js';
import { discover } from './discovery.js';
import { watchDocuments } from './documents/watch-documents.js';
import { serveModels } from './lm/serve-models.js';
import type { RunPages } from './page/run-pages.js';
import { Repositories } from './repositories.js';
import { Problems } from './review/problems.js';
import { provideRevisionFiles } from './review/revision-files.js';
import { showThreads } from './review/threads.js';
import type { Services } from './services.js';
import { showStatusBar } from './status-bar.js';
import { RunsView } from './tree/runs-view.js';
import { shareUnsavedFiles } from './unsaved.js';

export function activate(context: vscode.ExtensionContext): void {
  const repositories = new Repositories(detachedWorker(context.asAbsolutePath('dist/node/worker.js')));
  const problems = new Problems(repositories);
  const actions = createActions(problems);
  let pages: Promise<RunPages> | undefined;
  async function loadPages(): Promise<RunPages> {
    const loaded = new (await import('./page/run-pages.js')).RunPages(context.extensionUri, actions);
    context.subscriptions.push(loaded);
    return loaded;
  }
  const services: Services = { context, repositories, actions, problems, pages: () => (pages ??= loadPages()) };
  const ready = discover(repositories, context);

  context.subscriptions.push(
    repositories,
    problems,
    new RunsView(repositories, context.workspaceState, ready),
    showStatusBar(repositories),
    announce(repositories, actions),
    showProviders(),
    provideRevisionFiles(repositories),
    showThreads(repositories, problems),
    watchDocuments(),
    shareUnsavedFiles(repositories),
    serveModels(repositories),
    putOnTerminalPath(context),
    offerMcpServer(context),
    registerCommands(services, ready),
    restorePages(services),
  );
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
