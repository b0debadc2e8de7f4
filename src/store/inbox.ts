import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commandSchema, type Command } from '../model/commands.js';
import { namesIn, readCache, replaceFile } from './files.js';

let posted = 0;

/** Returns the command's id. Ids sort in the order of posting. */
export function post(inbox: string, command: Command): string {
  const id = `${Date.now()}-${String(posted++).padStart(6, '0')}-${randomUUID().slice(0, 8)}.json`;
  replaceFile(join(inbox, id), JSON.stringify(command));
  return id;
}

export const waitingCommandIds = (inbox: string): string[] =>
  namesIn(inbox)
    .filter((name) => name.endsWith('.json'))
    .sort();

export const readCommand = (inbox: string, id: string): Command | undefined =>
  readCache(join(inbox, id), commandSchema);

export const discard = (inbox: string, id: string): void => rmSync(join(inbox, id), { force: true });
