import * as vscode from 'vscode';
import { showError } from '../messages.js';
import { type Repositories } from '../repositories.js';
import { keyOf, type RunRef } from '../run-ref.js';
import { editorSeats } from './seats.js';
import type { ServedCall } from './served-call.js';

/** Serves the calls that this window's runs make to the editor's models, wherever the runs were started. */
export function serveModels(
  repositories: Repositories,
  load: () => Promise<{ ServedCall: typeof ServedCall }>,
): vscode.Disposable {
  const served = new Map<string, Map<string, ServedCall>>();

  async function follow(run: RunRef): Promise<void> {
    const state = repositories.summary(run)?.status === 'running' ? run.runs.read(run.id) : undefined;
    if (!served.has(keyOf(run)) && editorSeats(state?.settings ?? {}).length === 0) return;
    const { ServedCall } = await load();
    const unfinished = state?.calls.filter(({ endedAt }) => endedAt === undefined) ?? [];
    const mailboxes = unfinished.map(({ id }) => run.runs.mailbox(run.id, id));
    const known = served.get(keyOf(run));
    for (const [mailbox, call] of known ?? []) if (!mailboxes.includes(mailbox)) call.dispose();
    served.set(keyOf(run), new Map(mailboxes.map((box) => [box, known?.get(box) ?? new ServedCall(box)])));
  }

  return vscode.Disposable.from(
    repositories.onDidChangeRun((run) => follow(run).catch(showError)),
    repositories.onDidChangeList(() => {
      for (const run of repositories.listed()) if (run.summary.status === 'running') follow(run).catch(showError);
    }),
    {
      dispose() {
        for (const calls of served.values()) for (const call of calls.values()) call.dispose();
      },
    },
  );
}
