import { CommanderError } from 'commander';
import { messageOf, Refusal, UsageError } from '../model/errors.js';
import { createProgram } from './program.js';
import { withoutControls, print } from './style.js';

// A reader that has gone, such as `head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      process.exitCode = error instanceof UsageError || error instanceof Refusal ? 2 : 1;
      print(`adversarial: ${withoutControls(messageOf(error))}`, process.stderr);
    }
  });
