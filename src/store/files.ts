import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type * as z from 'zod';
import { codeOf } from '../model/errors.js';
import { removePath, whenFree } from './busy-files.js';

/** The result, or undefined if what it reads is not there. */
export function ifPresent<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export const namesIn = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? [];

export const textIn = (file: string): string | undefined => ifPresent(() => readFileSync(file, 'utf8'));

/** Of the path itself, not of what a link there points at. */
export const statsOf = (path: string): Stats | undefined => ifPresent(() => lstatSync(path));

export const realPath = (path: string): string => ifPresent(() => realpathSync.native(path)) ?? path;

/** Undefined if the file is missing or does not fit: right for caches, and for nothing that the user stored. */
export function readCache<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

/** Moves a Markdown file aside, under a name with the time in it. */
export const archive = (file: string): void =>
  whenFree(() => renameSync(file, file.replace(/\.md$/, `-${new Date().toISOString().replace(/[:.]/g, '-')}.md`)));

/** Readers see the old content or the new, never a part. */
export function replaceFile(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  whenFree(() => writeFileAtomic.sync(file, content, { fsync: false }));
}

/** Files by their text, and folders. What is undefined is left as it is. */
interface Contents {
  [name: string]: string | Contents | undefined;
}

/** Makes a path hold just this. It touches only what differs, and follows no link. */
export function syncContents(path: string, wanted: string | Contents): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const fits = typeof wanted === 'string' ? stats?.isFile() && textIn(path) === wanted : stats?.isDirectory();
  if (!fits) removePath(path);
  if (typeof wanted === 'string') {
    if (!fits) writeFileSync(path, wanted);
    return;
  }
  if (!fits) mkdirSync(path);
  for (const name of namesIn(path)) if (!Object.hasOwn(wanted, name)) removePath(join(path, name));
  for (const [name, inner] of Object.entries(wanted)) if (inner !== undefined) syncContents(join(path, name), inner);
}
