// Every command that is about one run: which runs it fits, and what it does.
import { openOnForge as openInBrowser } from '../forge/open.js';
import type * as vscode from 'vscode';
import type { Action } from '../../model/action-names.js';
import type { Command } from '../../model/commands.js';
import { trackOf } from '../../model/state.js';
import { askText } from '../messages.js';
import { perform } from '../perform.js';
import type { ListedRun } from '../repositories.js';
import { changesOf } from '../review/changes.js';
import * as open from '../review/open.js';
import { tryOut } from '../review/try-out.js';
import { keyOf, type RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { planFixesOf } from '../start/plan-fixes.js';
import type { Target } from '../tree/node.js';
import * as settings from './change-settings.js';
import * as decide from './decide.js';
import { pickRun } from './pick.js';

type Fits = (run: ListedRun) => boolean;
type Work = (services: Services, run: RunRef, targets: Target[]) => Promise<unknown>;

const can =
  (...actions: Action[]): Fits =>
  ({ summary }) =>
    actions.some((action) => summary.offered.includes(action));

const isReadable: Fits = ({ summary }) => summary.status !== 'unreadable';

/** The tree passes the row that was clicked, and then all the selected ones. */
const onRun =
  (verb: string, fits: Fits, work: Work) =>
  async (services: Services, given?: unknown, selected?: unknown): Promise<void> => {
    const target = given as Target | vscode.Uri | undefined;
    const run = await pickRun(services.repositories, target, verb, fits);
    if (!run) return;
    const rows = (Array.isArray(selected) ? selected : [target ?? {}]) as Target[];
    await work(
      services,
      run,
      rows.filter((row) => row.run && keyOf(row.run) === keyOf(run)),
    );
  };

const sending = (verb: string, fits: Fits, decision: decide.Decision | Command) =>
  onRun(verb, fits, async (services, run, targets) => {
    const commands = typeof decision === 'function' ? await decision(run, targets) : decision;
    for (const command of [commands ?? []].flat()) if (!(await perform(services, run, command))) return;
  });

const mayLand = can('accept', 'override');

export const stop = sending('stop', can('stop'), { type: 'stop' });
export const resume = sending('resume', can('resume'), { type: 'resume' });
export const answer = sending('answer', can('answer'), decide.answer);
export const accept = sending('accept', mayLand, { type: 'accept' });
export const acceptFiles = sending('accept', mayLand, decide.acceptFiles);
export const acceptAgain = sending('accept', can('accept-again'), decide.acceptAgain);
export const acceptSteps = sending('accept steps of', can('accept-steps'), decide.acceptSteps);
export const reject = sending('reject', can('reject'), decide.reject);
export const requestChanges = sending('request changes to', can('request-changes'), decide.requestChanges);
export const comment = sending('comment on', can('comment'), async () => {
  const text = await askText('Send a comment', 'What should the agents know? The next one that starts is told.');
  return text === undefined ? undefined : { type: 'comment', text };
});
export const update = sending('update', can('update'), { type: 'update' });
export const fix = sending('fix', can('fix'), decide.fix);
export const dismiss = sending('dismiss findings of', can('dismiss'), decide.dismiss);
export const undo = sending('undo', can('undo'), { type: 'undo' });

export const openPullRequest = sending('open a pull request for', can('open-pull-request'), {
  type: 'accept',
  pullRequest: true,
});
export const followPullRequest = sending('check the pull request of', can('follow'), { type: 'resume' });
export const watchPullRequest = onRun('watch the pull request of', can('watch'), (services, run) =>
  perform(services, run, { type: 'resume' }, { watch: true }),
);
export const postReview = onRun('post', can('post-review'), (services, run) =>
  perform(services, run, { type: 'resume' }, { post: true }),
);
export const openOnForge = onRun('open', isReadable, (_, run, [target]) => openInBrowser(run, target?.url));

export const showRun = onRun('show', isReadable, async (services, run, [{ finding, track } = {}]) => {
  services.problems.focus(run);
  (await services.pages()).show(run, { finding, track });
});

export const reviewLoopBranch = onRun('review', isReadable, (services, run, [target]) =>
  open.openDiff(services, run, target?.track),
);

export const openFinding = onRun('open', isReadable, async (services, run, [target]) => {
  if (target?.finding !== undefined) await open.openFinding(services, run, target.finding);
});

export const openLog = onRun('open the log of', isReadable, (_, run, [target]) =>
  open.openLog(run, target?.call ?? run.runs.read(run.id).calls.length - 1),
);

export const openChangedFile = onRun('open', isReadable, async (_, run, [target]) => {
  const track = trackOf(run.runs.read(run.id), target?.track);
  const changes = track ? await changesOf(run, track) : [];
  const change = changes.find(({ path }) => path === target?.path);
  if (track && change) await open.openChange(run, track, change);
});

export const tryInTerminal = onRun('try', can('try'), (_, run) => tryOut(run, 'terminal'));
export const tryInWindow = onRun('try', can('try'), (_, run) => tryOut(run, 'window'));

export const planFixes = onRun('plan fixes for', can('plan-fixes'), planFixesOf);

export const switchAgents = onRun('switch the agents of', can('stop', 'resume'), settings.switchAgents);
export const changeGates = onRun('change the gates of', isReadable, settings.changeGates);
export const { changeLimits } = settings;
