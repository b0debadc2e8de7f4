// Sends a command to a run, once the editor has added what only it knows.
import { targetOf } from '../model/pull-request.js';
import { signIn } from './forge/sign-in.js';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { withCurrentSettings } from '../client/reconfigure.js';
import { overrideWaives } from '../model/approval.js';
import type { Command } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { isOpen, placeOf, rank } from '../model/finding.js';
import type { Acceptance } from '../model/landing.js';
import { outcomeOf } from '../model/life.js';
import { runTitleOf } from '../model/run-title.js';
import type { Flags } from '../model/settings.js';
import { findingsOf, headOf, openQuestions, trackOf, type RunState } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { buttonsFor } from './action-buttons.js';
import { editorOptions } from './flags.js';
import { askText, notify, showError } from './messages.js';
import type { RunRef } from './run-ref.js';
import type { Services } from './services.js';
import { saveOpenFiles } from './unsaved.js';

const MOST_NAMED = 8;

/**
 * The one path for every command. It has an override confirmed, asks for missing words, and shows a refusal with the
 * button that mends it. `flags` are given to this one run. True if the run took the command.
 */
export async function perform(services: Services, run: RunRef, command: Command, flags?: Flags): Promise<boolean> {
  const { runs, id } = run;
  try {
    const state = runs.read(id);
    const complete = await completed(state, command);
    if (!complete) return false;
    if (complete.type === 'resume' || complete.type === 'answer') await saveOpenFiles(documentsOf(state));
    const usesForge = targetOf(state, complete.type === 'accept' ? complete : undefined) === 'pull-request';
    if (usesForge && complete.type !== 'stop') await signIn(runs.repository.checkout, true);
    const options = { ...editorOptions(services, state.origin.workdir), flags };
    await runs.send(id, await withCurrentSettings(runs, id, complete, options));
    return true;
  } catch (error) {
    if (error instanceof Refusal) notify('warning', error.message, buttonsFor(run, error.mend ? [error.mend] : []));
    else showError(error);
    return false;
  }
}

/** What a run reads again from disk when it goes on. The user means them as they see them. */
function documentsOf(state: RunState): string[] {
  const { job, origin } = state;
  return [
    ...openQuestions(state).map(({ file }) => file),
    job.workflow === 'steps' ? job.planFile : undefined,
    job.workflow === 'deliver' ? join(origin.workdir, '.adveloop', 'deliverables.md') : undefined,
  ].filter((file) => file !== undefined);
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
    `“${runTitleOf(state)}” is not approved. Land it anyway?`,
    { modal: true, detail: detail.filter(Boolean).join('\n\n') },
    'Land without approval',
  );
  return answer ? { ...acceptance, head, waives, override: true } : undefined;
}
