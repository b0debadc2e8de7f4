// A restart of the machine, or an update of the editor, may have ended runs while no window was open to say so.
import type * as vscode from 'vscode';
import { buttonsFor } from '../action-buttons.js';
import { nameOf } from '../appearance.js';
import { notify } from '../messages.js';
import type { ListedRun, Repositories } from '../repositories.js';
import { keyOf } from '../run-ref.js';
import { preference } from '../settings.js';

const OFFERED = 'offeredToResume';
/** The tree has the rest. */
const MOST_OFFERS = 3;

const interruptionOf = (run: ListedRun): string => `${keyOf(run)}\n${run.summary.startedAt}`;

/** Offers it once for each interruption. The queue takes its own tasks up again. */
export async function offerToResume(repositories: Repositories, memory: vscode.Memento): Promise<void> {
  if (preference('notifications') === 'none') return;
  const offered = memory.get<string[]>(OFFERED, []);
  const interrupted = repositories.listed().filter(({ summary }) => summary.status === 'interrupted' && !summary.queue);
  const unmentioned = interrupted.filter((run) => !offered.includes(interruptionOf(run)));
  if (unmentioned.length === 0) return;
  for (const { runs, id, summary } of unmentioned.slice(0, MOST_OFFERS)) {
    const text = `${nameOf(summary)}: This run was interrupted, perhaps by a restart. Nothing is lost.`;
    notify('warning', text, buttonsFor({ runs, id }, ['resume']));
  }
  await memory.update(OFFERED, interrupted.map(interruptionOf));
}
