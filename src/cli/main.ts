import { CommanderError } from 'commander';
import type { Action } from '../model/action-names.js';
import { messageOf, Refusal, UsageError } from '../model/errors.js';
import { createProgram } from './program.js';
import { withoutControls, print } from './style.js';

const ADVICE: Partial<Record<Action, string>> = {
  override: 'To land it on your own authority, add --override.',
  resume: 'Run: adversarial resume',
};

// A reader that has gone, such as `head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      process.exitCode = error instanceof UsageError || error instanceof Refusal ? 2 : 1;
      print(`adversarial: ${withoutControls(messageOf(error))}`, process.stderr);
      const advice = error instanceof Refusal && error.mend && ADVICE[error.mend];
      if (advice) print(advice, process.stderr);
    }
  });
