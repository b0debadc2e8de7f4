// Sends a command to a run, once the editor has added what only it knows.
import * as vscode from 'vscode';
import { withCurrentSettings } from '../client/reconfigure.js';
import { overrideWaives } from '../model/approval.js';
import type { Command } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { isOpen, placeOf, rank } from '../model/finding.js';
import type { Acceptance } from '../model/landing.js';
import { outcomeOf } from '../model/life.js';
import { findingsOf, headOf, openQuestions, trackOf, type RunState } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { flagsFromSettings } from './flags.js';
import { askText, notify, runCommand, showError } from './messages.js';
import type { RunRef } from './run-actions.js';

const MOST_NAMED = 8;

export async function perform(run: RunRef, command: Command): Promise<boolean> {
  try {
    const complete = await completed(run.runs.read(run.id), command);
    if (!complete) return false;
    const preferences = flagsFromSettings(run.runs.repository.checkout);
    await run.runs.send(run.id, await withCurrentSettings(run.runs, run.id, complete, { preferences }));
    return true;
  } catch (error) {
    const show = { 'Show run': () => runCommand('showRun', { run }) };
    const review = { 'Review my edits': () => perform(run, { type: 'resume' }) };
    if (error instanceof Refusal)
      notify('warning', `${run.id}: ${error.message}`, { ...(error.mend === 'resume' && review), ...show });
    else showError(error);
    return false;
  }
}

/** Nothing, if the user cancels. */
async function completed(state: RunState, command: Command): Promise<Command | undefined> {
  switch (command.type) {
    case 'accept': {
      const acceptance = await confirmed(state, command);
      return acceptance && { ...acceptance, type: 'accept' };
    }
    case 'dismiss': {
      const summary = oneLine(findingsOf(state).find(({ id }) => id === command.finding)?.summary ?? '');
      const reason = command.reason.trim() || (await askText('Dismiss finding', `Why is this no problem? ${summary}`));
      return reason ? { ...command, reason } : undefined;
    }
    case 'answer': {
      const question = openQuestions(state).find(({ id }) => id === command.question);
      const choice = question?.choices.find(({ id }) => id === command.answer.choice);
      // The answer is about the document as the user sees it.
      if (question?.file !== undefined) await saveIfOpen(question.file);
      if (!question || choice?.takes !== 'text' || command.answer.text) return command;
      const text = await askText(choice.label, oneLine(question.text, 300));
      return text ? { ...command, answer: { ...command.answer, text } } : undefined;
    }
    default:
      return command;
  }
}

async function confirmed(state: RunState, acceptance: Acceptance): Promise<Acceptance | undefined> {
  const main = trackOf(state);
  // A run that is still at work has no verdict to override, and refuses.
  if (!main || !outcomeOf(state) || acceptance.steps) return acceptance;
  // The run may move on while the dialog is open; then nothing lands.
  const head = acceptance.head ?? headOf(main).commit;
  const waives = overrideWaives(state);
  if (waives.length === 0) return { ...acceptance, head, override: false };
  const open = rank(main.findings.filter(isOpen)).map(
    (finding) => `• ${finding.severity}: ${oneLine(finding.summary)} ${oneLine(placeOf(finding))}`,
  );
  const detail = [
    waives.map((sentence) => oneLine(sentence, 300)).join('\n'),
    open.slice(0, MOST_NAMED).join('\n') + (open.length > MOST_NAMED ? `\n…and ${open.length - MOST_NAMED} more` : ''),
    'It is recorded as your override, not as an approval.',
  ];
  const answer = await vscode.window.showWarningMessage(
    `${state.id} is not approved. Land it anyway?`,
    { modal: true, detail: detail.filter(Boolean).join('\n\n') },
    'Land without approval',
  );
  return answer ? { ...acceptance, head, waives, override: true } : undefined;
}

async function saveIfOpen(file: string): Promise<void> {
  const path = vscode.Uri.file(file).fsPath;
  await vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === path)?.save();
}
