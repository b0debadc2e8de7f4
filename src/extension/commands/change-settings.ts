// Changing the setting that stands in a run's way, and having the run go on with it.
import * as vscode from 'vscode';
import { readSetUp } from '../../client/set-up.js';
import { chooseAndSave } from '../agents/choose-agents.js';
import { editorOptions } from '../flags.js';
import { perform } from '../perform.js';
import type { RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { showGates } from '../start/gate.js';

/** The run may have ended, or be waiting for quota. */
export async function switchAgents(services: Services, run: RunRef): Promise<void> {
  const { runs, id } = run;
  const { origin, flags } = runs.read(id);
  const saved = await chooseAndSave(services, origin.workdir);
  if (!saved) return;
  if (runs.summary(id).status === 'running') {
    if (!(await perform(services, run, { type: 'stop' }))) return;
    await runs.settled(id);
  }
  // A resume takes the saved agents by itself, unless something beats them.
  const isOverruled = !saved.applies || [...Object.keys(saved.chosen), 'providerConfig'].some((key) => key in flags);
  await perform(services, run, { type: 'resume' }, isOverruled ? saved.chosen : undefined);
}

export async function changeGates(services: Services, run: RunRef): Promise<void> {
  const { origin, job } = run.runs.read(run.id);
  async function gates(): Promise<string> {
    const { settings } = await readSetUp(origin.workdir, job.workflow, editorOptions(services, origin.workdir));
    return JSON.stringify(settings.gates);
  }
  const before = await gates();
  await showGates(services, origin.workdir);
  if ((await gates()) !== before) await perform(services, run, { type: 'resume' });
}

export const changeLimits = ({ context }: Services): Thenable<unknown> =>
  vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${context.extension.id} limit`);
