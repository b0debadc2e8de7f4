import * as vscode from 'vscode';
import { elapsedMs, needsUser } from '../model/summary.js';
import { clock } from '../model/words.js';
import { describeRun, iconOf, lookOfRun, nameOf } from './appearance.js';
import type { Repositories } from './repositories.js';
import { withoutMarkup } from './without-markup.js';

const TITLE_CHARS = 30;

/** Shows the run that matters most: one that asks, else one that works, else the newest that needs the user. */
export function showStatusBar(repositories: Repositories): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Adversarial Loop';
  let tick: NodeJS.Timeout | undefined;

  function show(icon: string, text: string, hint: string, command: string, ...args: unknown[]): void {
    item.text = `$(${icon}) ${text}`;
    item.tooltip = `Adversarial Loop: ${hint}`;
    item.accessibilityInformation = { label: `Adversarial Loop: ${text}. ${hint}`, role: 'button' };
    item.command = { title: hint, command: `adversarialLoop.${command}`, arguments: args };
    item.show();
  }

  function update(): void {
    clearTimeout(tick);
    const all = repositories.listed();
    const active = all.filter(({ summary }) => summary.status === 'running' || needsUser(summary));
    const run =
      active.find(({ summary }) => summary.openQuestions > 0) ??
      active.find(({ summary }) => summary.status === 'running') ??
      active[0];
    const look = run && lookOfRun(run.summary);
    item.backgroundColor = look === 'question' ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    if (!run || !look) {
      show('sync', 'Loop', 'Start a run', 'start');
      return;
    }
    const elapsed = elapsedMs(run.summary, Date.now());
    const time = look === 'running' ? ` · ${clock(elapsed)}` : '';
    const others = active.length > 1 ? ` (+${active.length - 1})` : '';
    const text = `${withoutMarkup(nameOf(run.summary, TITLE_CHARS))}: ${describeRun(run.summary)}${time}${others}`;
    show(iconOf(look).id, text, 'Show the run', 'showRun', { run: { runs: run.runs, id: run.id } });
    if (time) tick = setTimeout(update, 1000 - (elapsed % 1000));
  }

  update();
  return vscode.Disposable.from(item, repositories.onDidChangeRun(update), repositories.onDidChangeList(update), {
    dispose: () => clearTimeout(tick),
  });
}
