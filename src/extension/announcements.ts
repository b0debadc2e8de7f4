// Tells the user when a run asks something or ends, with the buttons for what comes next.
import * as vscode from 'vscode';
import type { Action } from '../model/action-names.js';
import { actionsOf } from '../model/actions.js';
import { headline } from '../model/headline.js';
import { obstacleOf } from '../model/life.js';
import type { Question } from '../model/question.js';
import { type RunSummary } from '../model/summary.js';
import { hasChange, openQuestions } from '../model/state.js';
import { isLong } from './appearance.js';
import { notify, runCommand, type Buttons, type Level } from './messages.js';
import { keyOf, type ListedRun, type Repositories } from './repositories.js';
import type { RunActions, RunRef } from './run-actions.js';
import { preference } from './settings.js';

/** A window that opens on many old questions shows only the newest runs'; the tree has them all. */
const MOST_AT_START = 3;
/** With more, the editor cuts the labels short. */
const BUTTON_CHARS = 45;

export function announce(repositories: Repositories, actions: RunActions): vscode.Disposable {
  const asked = new Set<string>();

  function ask({ runs, id }: RunRef): void {
    if (preference('notifications') === 'none') return;
    for (const question of openQuestions(runs.read(id))) {
      const key = `${keyOf({ runs, id })}\n${question.id}`;
      if (!asked.has(key)) notify('warning', `${id} asks: ${question.text}`, choices({ runs, id }, question, actions));
      asked.add(key);
    }
  }

  return vscode.Disposable.from(
    repositories.onDidChangeList(() => {
      const asking = repositories.listed().filter(({ summary }) => summary.openQuestions > 0);
      asking.slice(0, MOST_AT_START).forEach(ask);
    }),
    repositories.onDidChangeRun(({ before, ...run }) => {
      if (run.summary.openQuestions > 0) ask(run);
      else if (before && hasJustEnded(run.summary, before)) tellEnd(run, actions);
    }),
  );
}

function choices(run: RunRef, question: Question, actions: RunActions): Buttons {
  const { recommended, file } = question;
  const answer = (choice?: string) => () => runCommand('answer', { run, question: question.id, choice });
  const fits = !isLong(question) && question.choices.map(({ label }) => label).join('').length <= BUTTON_CHARS;
  const ordered = question.choices.toSorted((a, b) => Number(b.id === recommended) - Number(a.id === recommended));
  if (fits && file === undefined) return Object.fromEntries(ordered.map(({ id, label }) => [label, answer(id)]));
  if (file === undefined) return { 'Answer…': answer() };
  return {
    'Open document': async () => {
      await actions.openDocument(file);
      // A button closes its notification, and the question is still to be answered.
      notify('warning', `${run.id} asks: ${question.text}`, { 'Answer…': answer() });
    },
    'Answer…': answer(),
  };
}

/** A verdict that changes at the user's own comment or dismissal is no news. */
const hasJustEnded = (now: RunSummary, before: RunSummary) =>
  !['unreadable', 'running', 'stopped', 'declined'].includes(now.status) &&
  (now.startedAt !== before.startedAt ||
    (now.status !== before.status && (before.status === 'running' || now.status === 'undone')));

function tellEnd({ runs, id, summary }: ListedRun, actions: RunActions): void {
  const run = { runs, id };
  const state = runs.read(id);
  const show = { 'Show run': () => runCommand('showRun', { run }) };
  // That a landing failed is the answer to something that the user did, so it always shows.
  const obstacle = obstacleOf(state);
  const { mends, recommended, offered, settingToChange } = actionsOf(state, summary.status);
  if (obstacle) {
    const what = summary.status === 'landed' ? `${id}:` : `${id} did not land.`;
    notify('error', `${what} ${obstacle.message}`, { ...buttonsFor(run, mends), ...show });
    return;
  }
  if (preference('notifications') !== 'all') return;
  const usual = offered.filter((action) => action === 'undo' || (action === recommended && action !== 'accept'));
  const buttons = buttonsFor(run, usual);
  if (summary.status === 'ready' && hasChange(state)) buttons['Review diff'] = () => actions.openDiff(run);
  if (settingToChange === 'agents') buttons['Choose agents'] = () => runCommand('chooseAgents');
  const isGood = ['ready', 'done', 'landed', 'undone'].includes(summary.status);
  const level: Level = isGood ? 'info' : summary.status === 'failed' ? 'error' : 'warning';
  const text = summary.status === 'interrupted' ? 'Its process ended early. Nothing is lost.' : headline(state);
  notify(level, `${id}: ${text}`, { ...show, ...buttons });
}

/** Each action's button, and the command behind it. */
const BUTTONS: Partial<Record<Action, [label: string, command: string]>> = {
  resume: ['Resume', 'resume'],
  fix: ['Fix findings', 'fix'],
  accept: ['Accept', 'accept'],
  override: ['Accept anyway…', 'accept'],
  'accept-again': ['Try again', 'acceptAgain'],
  update: ['Update and resolve', 'update'],
  'request-changes': ['Request changes', 'requestChanges'],
  undo: ['Undo', 'undo'],
};

function buttonsFor(run: RunRef, actions: readonly Action[]): Buttons {
  const buttons: Buttons = {};
  for (const [label, command] of actions.map((action) => BUTTONS[action]).filter((it) => it !== undefined))
    buttons[label] = () => runCommand(command, { run });
  return buttons;
}
