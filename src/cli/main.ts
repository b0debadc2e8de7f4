import { CommanderError } from 'commander';
import type { Action } from '../model/action-names.js';
import { messageOf, Refusal, UsageError } from '../model/errors.js';
import { spell } from '../model/options.js';
import { createProgram } from './program.js';
import { withoutControls, print } from './style.js';

const ADVICE: Partial<Record<Action, string>> = {
  override: 'To land it on your own authority, add --override.',
  resume: 'Run: adversarial resume',
};

/** The engine's messages name no flags, so the terminal adds what to type. */
function adviceFor(error: unknown): string | undefined {
  if (error instanceof Refusal) return error.mend && ADVICE[error.mend];
  const { option, inTerminal } = error instanceof UsageError ? error.remedy : {};
  return inTerminal ?? (option && `The option for this is --${spell(option)}.`);
}

// A reader that has gone, such as `head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      process.exitCode = error instanceof UsageError || error instanceof Refusal ? 2 : 1;
      print(`adversarial: ${withoutControls(messageOf(error))}`, process.stderr);
      const advice = adviceFor(error);
      if (advice) print(withoutControls(advice), process.stderr);
    }
  });
