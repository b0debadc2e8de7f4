import * as vscode from 'vscode';
import { queueRun } from '../../client/queue/add.js';
import type { StartRequest } from '../../client/request.js';
import { waitingTasks, workingTasks } from '../../model/queue.js';
import { readQueue } from '../../store/queue.js';
import { notify } from '../messages.js';
import type { Services } from '../services.js';
import { launcherOf } from '../worker.js';
import { showMorningPage } from './morning-page.js';

export async function enqueue(services: Services, request: StartRequest): Promise<void> {
  const { repositories } = services;
  const progress = { location: vscode.ProgressLocation.Window, title: 'Adding the task' };
  const added = await vscode.window.withProgress(progress, () => queueRun(request, launcherOf(services.context)));
  const runs = (await repositories.open(request.workdir)) ?? added.runs;
  repositories.refresh({ runs, id: added.id });
  showMorningPage(services, runs);

  const all = runs.list();
  const tasks = [...workingTasks(all), ...waitingTasks(readQueue(runs.repository.commonDir), all)];
  const isFirst = tasks.every(({ id }) => id === added.id);
  if (isFirst && runs.summary(added.id).queue === 'in-turn')
    notify('info', 'Queued tasks land by themselves once they are approved, so that each can build on the last.');
  if (added.warning) notify('warning', added.warning);
}
