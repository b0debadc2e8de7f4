// What the user has decided about a repository, which later runs remember.
import { join } from 'node:path';
import * as z from 'zod';
import { dismissalSchema } from '../model/dismissal.js';
import { messageOf, Refusal } from '../model/errors.js';
import type { Settings } from '../model/settings.js';
import { replaceFile, textIn } from './files.js';
import { withLock } from './lock.js';
import { storeFolder } from './paths.js';

const memorySchema = z.object({
  version: z.literal(1, 'it is from a newer version of Adversarial Loop'),
  dismissals: z.array(dismissalSchema),
  /** Commands from the repository's configuration that the user has confirmed. */
  confirmed: z.array(z.string()),
});
type Memory = z.infer<typeof memorySchema>;

const fileOf = (commonDir: string) => join(storeFolder(commonDir), 'memory.json');

export function readMemory(commonDir: string): Memory {
  const text = textIn(fileOf(commonDir));
  if (text === undefined) return { version: 1, dismissals: [], confirmed: [] };
  try {
    return memorySchema.parse(JSON.parse(text));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal(`${fileOf(commonDir)} cannot be read, and was left as it is.\n${why}`);
  }
}

/** What the repository's configuration wants to run, and the user has not yet allowed. */
export const unconfirmedCommands = (commonDir: string, { repositoryCommands }: Settings): string[] =>
  repositoryCommands.filter((command) => !readMemory(commonDir).confirmed.includes(command));

export function updateMemory(commonDir: string, change: (memory: Memory) => Partial<Memory>): Promise<void> {
  return withLock(join(storeFolder(commonDir), 'locks', 'memory'), () => {
    const memory = readMemory(commonDir);
    replaceFile(fileOf(commonDir), JSON.stringify({ ...memory, ...change(memory) }, undefined, 2));
  });
}
