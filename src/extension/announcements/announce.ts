// Tells the user when a run asks something, waits for quota or ends.
import * as vscode from 'vscode';
import type { ListedRun, Repositories } from '../repositories.js';
import { keyOf } from '../run-ref.js';
import { preference } from '../settings.js';
import { tellIfEnded } from './endings.js';
import { StandingNotices } from './standing-notices.js';
import { waitsOf } from './waits.js';

/** A window that opens on many old questions shows only the newest runs'; the tree has them all. */
const MOST_AT_START = 3;

const isWaiting = ({ summary }: ListedRun) => summary.openQuestions > 0 || summary.waitingUntil !== undefined;

export function announce(repositories: Repositories): vscode.Disposable {
  const notices = new StandingNotices();
  function showWaits(run: ListedRun): void {
    const isShown = isWaiting(run) && preference('notifications') !== 'none';
    notices.set(keyOf(run), isShown ? waitsOf(run) : []);
  }

  return vscode.Disposable.from(
    notices,
    repositories.onDidChangeList(() => {
      const waiting = repositories.listed().filter(isWaiting);
      notices.keepOnly(waiting.map(keyOf));
      waiting.slice(0, MOST_AT_START).forEach(showWaits);
    }),
    repositories.onDidChangeRun(({ before, ...run }) => {
      showWaits(run);
      if (before && !isWaiting(run)) tellIfEnded(run, before);
    }),
  );
}
