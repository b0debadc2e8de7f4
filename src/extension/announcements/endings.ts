// The notification at the end of a run, with the buttons for what comes next.
import { actionsOf } from '../../model/actions.js';
import { headline } from '../../model/headline.js';
import { obstacleOf } from '../../model/life.js';
import type { RunStatus } from '../../model/status.js';
import type { RunSummary } from '../../model/summary.js';
import { buttonsFor } from '../action-buttons.js';
import { nameOf } from '../appearance.js';
import { notify, runCommand, type Level } from '../messages.js';
import type { ListedRun } from '../repositories.js';
import { preference } from '../settings.js';

/** The others are the user's own doing, or no end. */
const LEVELS: Partial<Record<RunStatus, Level>> = {
  ready: 'info',
  done: 'info',
  landed: 'info',
  undone: 'info',
  rejected: 'warning',
  commented: 'warning',
  paused: 'warning',
  interrupted: 'warning',
  failed: 'error',
};

/** A verdict that changes at the user's own comment or dismissal is no news. */
const hasJustEnded = (now: RunSummary, before: RunSummary) =>
  now.startedAt !== before.startedAt ||
  (now.status !== before.status && (before.status === 'running' || now.status === 'undone'));

export function tellIfEnded({ runs, id, summary }: ListedRun, before: RunSummary): void {
  const { status } = summary;
  if (status === 'running' || status === 'unreadable' || !hasJustEnded(summary, before)) return;
  const run = { runs, id };
  const state = runs.read(id);
  const { mends, recommended, offered, settingToChange } = actionsOf(state, status);

  // That a landing failed is the answer to something that the user did, so it always shows.
  const obstacle = obstacleOf(state);
  if (obstacle) {
    const what = status === 'landed' ? '' : 'It did not land. ';
    // A program's output may follow, which the page shows.
    const sentence = obstacle.message.replace(/:?\n.*/s, '.').replace(/\.+$/, '.');
    notify('error', `${nameOf(summary)}: ${what}${sentence}`, buttonsFor(run, mends));
    return;
  }

  const level = LEVELS[status];
  if (!level || preference('notifications') !== 'all') return;
  // Nobody should accept a change from a notification, without having seen it.
  const next = recommended && recommended !== 'accept' ? [recommended] : [];
  // The first button looks like the thing to do, which Undo is not.
  const buttons = {
    ...buttonsFor(run, next, settingToChange),
    ...buttonsFor(
      run,
      offered.filter((it) => it === 'undo'),
    ),
  };
  if (status === 'ready') buttons['Review diff'] = () => runCommand('reviewLoopBranch', { run });
  notify(level, `${nameOf(summary)}: ${headline(state, status)}`, buttons);
}
