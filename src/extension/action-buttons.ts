// The buttons that a notification shows for what the engine says the user can do.
import type { Action } from '../model/action-names.js';
import type { Setting } from '../model/actions.js';
import { runCommand, type Buttons } from './messages.js';
import type { RunRef } from './run-ref.js';

type Button = [label: string, command: string];

export const FOR_ACTIONS: Partial<Record<Action, Button>> = {
  answer: ['Answer', 'answer'],
  resume: ['Resume', 'resume'],
  fix: ['Fix findings', 'fix'],
  accept: ['Accept', 'accept'],
  override: ['Accept anyway…', 'accept'],
  'accept-again': ['Try again', 'acceptAgain'],
  update: ['Update and resolve', 'update'],
  'request-changes': ['Request changes', 'requestChanges'],
  follow: ['Check the pull request', 'followPullRequest'],
  undo: ['Undo', 'undo'],
};

export const FOR_SETTINGS: Record<Setting, Button> = {
  agents: ['Switch agents', 'switchAgents'],
  gates: ['Change the gates', 'changeGates'],
  limits: ['Change the limits', 'changeLimits'],
};

export function buttonsFor(run: RunRef, actions: readonly Action[], setting?: Setting): Buttons {
  const buttons = [...actions.map((action) => FOR_ACTIONS[action]), setting && FOR_SETTINGS[setting]];
  return Object.fromEntries(
    [...buttons.filter((button) => button !== undefined), ['Show run', 'showRun'] satisfies Button].map(
      ([label, command]) => [label, () => runCommand(command, { run })],
    ),
  );
}
