import { join } from 'node:path';
import * as z from 'zod';
import { messageOf, Refusal } from '../model/errors.js';
import { queueSchema, type Queue } from '../model/queue.js';
import { replaceFile, textIn } from './files.js';
import { withLock } from './lock.js';
import { storeFolder } from './paths.js';

/** Stands for the queue's own process where a run's id is expected. No run has an id without a slash. */
export const QUEUE = 'queue';

export const queueFile = (commonDir: string): string => join(storeFolder(commonDir), 'queue.json');

export function readQueue(commonDir: string): Queue {
  const text = textIn(queueFile(commonDir));
  if (text === undefined) return { version: 1, order: [], paused: false };
  try {
    return queueSchema.parse(JSON.parse(text));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal(
      `${queueFile(commonDir)} cannot be read. Without it the tasks stay, but lose their order and budget.\n${why}`,
    );
  }
}

export function updateQueue(commonDir: string, change: (queue: Queue) => Partial<Queue>): Promise<void> {
  return withLock(join(storeFolder(commonDir), 'locks', 'queue'), () => {
    const queue = readQueue(commonDir);
    replaceFile(queueFile(commonDir), JSON.stringify({ ...queue, ...change(queue) }, undefined, 2));
  });
}
