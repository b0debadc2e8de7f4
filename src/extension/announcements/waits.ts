// What a run is waiting for, as notices: the user's answers, or quota.
import * as vscode from 'vscode';
import type { Question } from '../../model/question.js';
import { openQuestions } from '../../model/state.js';
import { oneLine } from '../../model/words.js';
import { buttonsFor } from '../action-buttons.js';
import { isLong, nameOf, timeOf } from '../appearance.js';
import { runCommand, showLine, type Buttons } from '../messages.js';
import type { ListedRun } from '../repositories.js';
import type { RunRef } from '../run-ref.js';
import type { Notice } from './standing-notices.js';

/** A run that does not know when its quota resets tries again and again, and short pauses are no news. */
const LONG_WAIT_MS = 5 * 60_000;

export function waitsOf({ runs, id, summary }: ListedRun): Notice[] {
  const run = { runs, id };
  const notices = openQuestions(runs.read(id)).map((question) => ({
    id: `question ${question.id}`,
    text: `${nameOf(summary)}: ${oneLine(withoutPath(question), 300)}`,
    links: answersTo(run, question),
  }));
  if (summary.waitingUntil === undefined || summary.waitingUntil - Date.now() < LONG_WAIT_MS) return notices;
  const text = `${nameOf(summary)}: The agents are out of quota. The run tries again at ${timeOf(summary.waitingUntil)}.`;
  return [...notices, { id: 'quota', text, links: buttonsFor(run, [], 'agents') }];
}

/** The terminal needs the document's path. Here a link opens it. */
const withoutPath = ({ text, file }: Question) => (file === undefined ? text : text.replace(`: ${file}`, '.'));

function answersTo(run: RunRef, question: Question): Buttons {
  const { recommended, file, choices } = question;
  const answer = (choice?: string) => () => runCommand('answer', { run, question: question.id, choice });
  if (file !== undefined) return { 'Open document': () => showLine(vscode.Uri.file(file)), 'Answer…': answer() };
  if (isLong(question)) return { 'Answer…': answer() };
  const ordered = choices.toSorted((a, b) => Number(b.id === recommended) - Number(a.id === recommended));
  return Object.fromEntries(ordered.map(({ id, label }) => [label, answer(id)]));
}
