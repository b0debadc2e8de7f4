// The files that open editors have not saved. A landing looks here at its last moment, whoever started it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { identify, isAlive } from '../process/identity.js';
import { namesIn, readCache, replaceFile } from './files.js';
import { storeFolder } from './paths.js';

const folderOf = (commonDir: string) => join(storeFolder(commonDir), 'unsaved');

/** Each editor window has one list, which counts for as long as its process lives. */
const listName = identify(process.pid);

/** `files` are absolute paths. */
export function publishUnsaved(commonDir: string, files: readonly string[]): void {
  const list = join(folderOf(commonDir), listName);
  if (files.length > 0) replaceFile(list, JSON.stringify(files));
  else rmSync(list, { force: true });
}

export const unsavedFiles = (commonDir: string): string[] =>
  namesIn(folderOf(commonDir))
    .filter(isAlive)
    .flatMap((name) => readCache(join(folderOf(commonDir), name), z.array(z.string())) ?? []);
