// The run's actions, as commands to type.
import { isWatched, owesForge, targetOf } from '../model/pull-request.js';
import type { Action } from '../model/action-names.js';
import { actionsOf, failedAcceptanceOf, type Setting } from '../model/actions.js';
import type { Acceptance } from '../model/landing.js';
import { obstacleOf, outcomeOf } from '../model/life.js';
import { hasChange, hasLanded, openQuestions, owesPush, type RunState } from '../model/state.js';
import type { RunStatus } from '../model/status.js';
import { quoted } from '../project/shell.js';

export type NextCommand = [command: string, why: string];

/** The recommended action comes first. */
export function nextCommands(state: RunState, status: RunStatus): NextCommand[] {
  const { offered, recommended, mends, settingToChange } = actionsOf(state, status);
  const actions = new Set([...(recommended ? [recommended] : []), ...mends, ...offered]);
  const commands = [...actions].flatMap((action) => {
    const command = commandFor(state, action);
    return command ? [command] : [];
  });
  const { id } = state;
  if (status === 'running')
    return [[`show ${id} --follow`, 'watch it'], ...commands.filter(([it]) => !it.startsWith('dismiss'))];
  const diff: NextCommand[] = hasChange(state) || hasLanded(state) ? [[`show ${id} --diff`, 'read the change']] : [];
  const setting = settingToChange ? [withSetting(state, settingToChange)] : [];
  return [
    ...goingOn(state),
    ...commands.slice(0, Number(!!recommended)),
    ...setting,
    ...copying(state),
    ...allowing(state),
    ...diff,
    ...commands.slice(Number(!!recommended)),
  ];
}

function commandFor(state: RunState, action: Action): NextCommand | undefined {
  const { id } = state;
  switch (action) {
    case 'answer':
      return [`answer ${id} ${openQuestions(state)[0]?.recommended ?? ''}`, 'or another of the choices'];
    case 'stop':
      return [`stop ${id}`, isWatched(state) ? 'stop watching the pull request' : 'stop it'];
    case 'resume':
      if (outcomeOf(state)?.code === 'NO_PROVIDER')
        return [`resume ${id} --wait`, 'go on, and wait if there is no quota'];
      if (outcomeOf(state)?.code === 'CHANGES_REQUESTED') return [`resume ${id}`, 'send your comments to the fixer'];
      return [`resume ${id}`, owesPush(state) || owesForge(state) ? 'try the rest again' : 'go on from where it was'];
    case 'fix':
      return [`resume ${id} --fix`, 'have the findings fixed'];
    case 'accept':
      return [`accept ${id}`, targetOf(state) === 'pull-request' ? 'send it to the forge' : 'land it'];
    case 'open-pull-request':
      return [`accept ${id} --pr`, 'open a pull request'];
    case 'follow':
      return [`resume ${id}`, 'deal with new comments and failed checks'];
    case 'watch':
      return [`resume ${id} --watch`, 'keep doing so until the pull request is closed'];
    case 'post-review':
      return [`resume ${id} --post`, 'post the review'];
    case 'override':
      return [`accept ${id} --override`, 'land it without an approval'];
    case 'accept-steps':
      return hasChange(state) && actionsOf(state).offered.includes('accept')
        ? undefined
        : [`accept ${id} --steps`, 'land the approved steps'];
    case 'accept-again':
      return [['accept', id, ...flagsOf(failedAcceptanceOf(state))].join(' '), 'try again'];
    case 'update':
      return obstacleOf(state) && [`resume ${id} --update`, 'merge the newer work in, and resolve'];
    case 'request-changes':
      return [`resume ${id} --note "…"`, 'ask for changes'];
    case 'dismiss':
      return [`dismiss FINDING ${id} --reason "…"`, 'set a finding aside'];
    case 'undo':
      return [`undo ${id}`, 'take the landing back'];
    // The terminal leaves these to --help, or to the editor.
    case 'plan-fixes':
    case 'comment':
    case 'try':
    case 'reject':
      return undefined;
  }
}

function flagsOf({ only = [], steps, override, pullRequest, message }: Acceptance = {}): string[] {
  const places = only.flatMap(({ path, hunks }) => hunks?.map((hunk) => `${path}:${hunk + 1}`) ?? path);
  return [
    ...places.flatMap((place) => ['--only', quoted(place)]),
    ...(steps ? ['--steps', ...steps] : []),
    ...(override ? ['--override'] : []),
    ...(pullRequest === undefined ? [] : [pullRequest ? '--pr' : '--no-pr']),
    ...(message === undefined ? [] : ['--message', '"…"']),
  ];
}

function withSetting(state: RunState, setting: Setting): NextCommand {
  const { id } = state;
  if (outcomeOf(state)?.code === 'SETUP_FAILED') return [`resume ${id} --setup-cmd "…"`, 'go on with your own set-up'];
  const commands: Record<Setting, NextCommand> = {
    agents: ['doctor', 'check the agents, or choose others'],
    gates: [`resume ${id} --gate NAME="…"`, 'go on with another gate'],
    limits: ['resume --help', 'see the limits that you can raise'],
  };
  return commands[setting];
}

/** A document that has landed leads to the next piece of work. */
function goingOn(state: RunState): NextCommand[] {
  const { job } = state;
  if (!hasLanded(state) || !('output' in job)) return [];
  return [[job.workflow === 'spec' ? `plan --spec ${job.output}` : `run --plan ${job.output}`, 'go on from it']];
}

function allowing(state: RunState): NextCommand[] {
  const toAllow = outcomeOf(state)?.toAllow;
  if (toAllow === undefined) return [];
  // The flag replaces the list.
  const flags = [...(state.settings.allow ?? []), toAllow].map((entry) => `--allow ${quoted(entry)}`);
  return [[`resume ${state.id} ${flags.join(' ')}`, 'let it write there']];
}

/** The flag does what the question's choice does, and can name other files. */
function copying(state: RunState): NextCommand[] {
  const globs = openQuestions(state).flatMap(({ toCopy = [] }) => toCopy);
  const flags = globs.map((glob) => `--copy ${quoted(glob)}`).join(' ');
  return flags ? [[`resume ${state.id} ${flags}`, 'give the gate these ignored files']] : [];
}
