// What the user can do with a run now. The worker and every front end ask here, so whatever is offered is taken.
import { actionSchema, type Action } from './action-names.js';
import { RULES } from './action-rules.js';
import type { Command } from './commands.js';
import type { Acceptance, Obstacle } from './landing.js';
import { obstacleOf, outcomeOf } from './life.js';
import type { OutcomeCode } from './outcome.js';
import type { RunState } from './state.js';
import { statusOf, type RunStatus } from './status.js';

export type Setting = 'agents' | 'gates' | 'limits';

export interface Actions {
  offered: Action[];
  /** The one that most likely comes next. */
  recommended?: Action;
  /** Those of the offered actions that get past the obstacle to landing, best first. */
  mends: Action[];
  /** What the user may have to change before a resume can succeed. */
  settingToChange?: Setting;
}

const ACCEPT_AGAIN: Action[] = ['accept-again', 'accept'];

const MENDS: Record<Obstacle['code'], Action[]> = {
  CONFLICT: ['update'],
  GATE_FAILED: ['update', 'request-changes'],
  HOOK_FAILED: ['request-changes', ...ACCEPT_AGAIN],
  OVERLAP: ACCEPT_AGAIN,
  BUSY: ACCEPT_AGAIN,
  NO_BRANCH: ACCEPT_AGAIN,
  GATE_DROPPED: ['accept'],
  GATE_MISSING: ['accept'],
  UNCHECKED: ['accept'],
  NOT_APPROVED: ['resume', 'override'],
  PUSH_FAILED: ['resume'],
  FORGE_DOWN: [...ACCEPT_AGAIN, 'resume'],
  FORGE_REFUSED: [...ACCEPT_AGAIN, 'resume'],
};

const SETTINGS_TO_CHANGE: Partial<Record<OutcomeCode, Setting>> = {
  AGENT_FAILED: 'agents',
  NO_AGENT: 'agents',
  NO_PROVIDER: 'agents',
  SANDBOX_FAILED: 'agents',
  UNREADABLE_REPLY: 'agents',
  GATE_FAILED: 'gates',
  GATE_CANNOT_START: 'gates',
  SETUP_FAILED: 'gates',
  BUDGET: 'limits',
  INPUT_TOO_LARGE: 'limits',
  OUTPUT_TOO_LARGE: 'limits',
  TIMEOUT: 'limits',
};

/** What is recommended, if it is offered and nothing is more urgent. An override never is. */
const USUAL_NEXT: Partial<Record<RunStatus, Action[]>> = {
  ready: ['accept'],
  rejected: ['resume', 'post-review', 'fix', 'request-changes'],
  commented: ['resume'],
  landed: ['resume', 'follow'],
  done: ['post-review', 'follow'],
  interrupted: ['resume'],
  paused: ['resume'],
  stopped: ['accept', 'resume'],
  failed: ['resume'],
};

/** Why the action is impossible now; nothing if it is possible. */
export function whyNot(state: RunState, action: Action, status: RunStatus = statusOf(state)): string | undefined {
  for (const need of RULES[action].needs) {
    const reason = need({ state, status });
    if (reason !== undefined) return reason;
  }
  return undefined;
}

function possibleMends(state: RunState): Action[] {
  const obstacle = obstacleOf(state);
  if (!obstacle) return [];
  // A part that fails a gate most likely needs the rest, and no agent has to be paid for that.
  if (obstacle.code === 'GATE_FAILED' && failedAcceptanceOf(state)?.only) return ['accept'];
  return MENDS[obstacle.code];
}

export function actionsOf(state: RunState, status: RunStatus = statusOf(state)): Actions {
  const offered = actionSchema.options.filter(
    (action) => whyNot(state, action, status) === undefined && (RULES[action].isUseful?.({ state, status }) ?? true),
  );
  const isOffered = (action: Action) => offered.includes(action);
  // Trying the same Accept again makes a plain one needless.
  const mends = possibleMends(state)
    .filter(isOffered)
    .filter((action, _index, all) => action !== 'accept' || !all.includes('accept-again'));
  const forProtected: Action[] = state.forge?.isProtected ? ['open-pull-request'] : [];
  const preferred: Action[] = ['answer', ...mends, ...forProtected, ...(USUAL_NEXT[status] ?? [])];
  const code = outcomeOf(state)?.code;
  return {
    offered,
    recommended: preferred.find((action) => action !== 'override' && isOffered(action)),
    mends,
    settingToChange: code && SETTINGS_TO_CHANGE[code],
  };
}

/** The Accept that met an obstacle, so that trying again lands the same part and no more. */
export const failedAcceptanceOf = ({ life }: RunState): Acceptance | undefined =>
  life.stage === 'blocked' ? life.acceptance : undefined;

/** The action that a command asks for, and whose rule it must meet. */
export function actionOf(command: Command, status: RunStatus): Action | undefined {
  switch (command.type) {
    case 'accept':
      if (command.steps) return 'accept-steps';
      return command.override ? 'override' : 'accept';
    case 'resume':
      if (command.note === undefined) return 'resume';
      return status === 'running' || status === 'queued' ? 'comment' : 'request-changes';
    // These two are about one finding, which has rules of its own.
    case 'dismiss':
    case 'reopen':
      return undefined;
    case 'turn':
      return undefined;
    default:
      return command.type;
  }
}
