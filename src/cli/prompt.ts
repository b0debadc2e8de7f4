import type * as Inquirer from '@inquirer/prompts';
import type { Answer, Question } from '../model/question.js';
import { oneLine } from '../model/words.js';
import { print, table, withoutControls } from './style.js';

interface Context {
  output: NodeJS.WriteStream;
  signal: AbortSignal;
}

export const canPrompt = ({ ci }: { ci?: boolean }): boolean => process.stdin.isTTY && process.stderr.isTTY && !ci;

/** Undefined if the user pressed Ctrl-C or Ctrl-D, or `moot` says that the answer is no longer needed. */
async function ask<Value>(
  prompt: (prompts: typeof Inquirer, context: Context) => Promise<Value>,
  moot?: AbortSignal,
): Promise<Value | undefined> {
  const prompts = await import('@inquirer/prompts');
  // After Ctrl-D the library stops reading, but goes on waiting.
  const closed = new AbortController();
  const close = () => closed.abort();
  process.stdin.once('pause', close);
  moot?.addEventListener('abort', close);
  try {
    return moot?.aborted ? undefined : await prompt(prompts, { output: process.stderr, signal: closed.signal });
  } catch (error) {
    const name = error instanceof Error && error.name;
    if (name === 'ExitPromptError') process.emit('SIGINT');
    else if (name !== 'AbortPromptError') throw error;
    return undefined;
  } finally {
    process.stdin.off('pause', close);
    moot?.removeEventListener('abort', close);
  }
}

/** The default is no. */
export const confirm = async (message: string): Promise<boolean> =>
  (await ask((prompts, context) => prompts.confirm({ message, default: false }, context))) ?? false;

/** A choice by its id, the start of it, or its number. */
export function choiceOf({ choices }: Question, word: string): Question['choices'][number] | undefined {
  const starting = choices.filter(({ id }) => id.startsWith(word.toLowerCase()));
  return (
    choices.find(({ id }) => id === word.toLowerCase()) ??
    (starting.length === 1 ? starting[0] : choices[Number(word) - 1])
  );
}

/** One line for each choice, with its id first. */
export function choiceLines({ choices, recommended }: Question): string[] {
  const rows = choices.map(({ id, label }) => [
    id,
    `${oneLine(label, 300)}${id === recommended ? ' (recommended)' : ''}`,
  ]);
  return table(rows).split('\n');
}

export async function promptFor(question: Question, moot: AbortSignal): Promise<Answer | undefined> {
  print(`\n${withoutControls(question.text)}`, process.stderr);
  for (;;) {
    const choice = await chooseFrom(question, moot);
    if (!choice) return undefined;
    // An empty text or pick leads back to the choices.
    if (choice.takes === 'text') {
      const text = await ask(({ input }, context) => input({ message: 'In your words:' }, context), moot);
      if (text?.trim()) return { choice: choice.id, text: text.trim() };
      if (text === undefined) return undefined;
    } else if (choice.takes === 'findings' && (question.findings?.length ?? 0) > 1) {
      const findings = await pickFrom(question.findings ?? [], moot);
      if (findings?.length !== 0) return findings && { choice: choice.id, findings };
    } else return { choice: choice.id };
  }
}

function chooseFrom(question: Question, moot: AbortSignal) {
  const lines = choiceLines(question);
  const choices = question.choices.map((choice, index) => ({ value: choice, name: lines[index], short: choice.id }));
  const recommended = question.choices.find(({ id }) => id === question.recommended);
  return ask(({ select }, context) => select({ message: 'Your answer', choices, default: recommended }, context), moot);
}

function pickFrom(ids: readonly string[], moot: AbortSignal) {
  const choices = ids.map((id) => ({ value: id, checked: true }));
  return ask(({ checkbox }, context) => checkbox({ message: 'Which findings?', choices }, context), moot);
}
