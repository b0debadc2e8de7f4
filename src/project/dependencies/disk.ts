import { lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { codeOf } from '../../model/errors.js';

function unlessMissing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'EACCES'].includes(String(codeOf(error)))) return undefined;
    throw error;
  }
}

export const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder).sort()) ?? [];

export const bytesOf = (file: string): Buffer | undefined => unlessMissing(() => readFileSync(file));

export const textOf = (file: string): string | undefined => bytesOf(file)?.toString();

export const realPathOf = (path: string): string => unlessMissing(() => realpathSync.native(path)) ?? path;

/** Removes a link, never what it points at. */
export const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** The way from a folder to a path, if the path is that folder or lies in it. */
export function within(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way;
}

/** Changes when the file, or one under the folder, is added, removed or written. Caches, which any test run fills, do not count. */
export function signatureOf(root: string): number[] {
  const own = unlessMissing(() => lstatSync(root));
  if (!own?.isDirectory()) return own ? [own.size, own.mtimeMs] : [];
  let [files, bytes, times] = [0, 0, 0];
  const walk = (folder: string) => {
    for (const entry of unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = `${folder}${sep}${entry.name}`;
      if (/^(__pycache__$|\.(?!(pnpm|bin|store)$))/.test(entry.name)) continue;
      if (entry.isDirectory()) walk(path);
      else {
        const { size, mtimeMs } = lstatSync(path);
        [files, bytes, times] = [files + 1, bytes + size, (times + Math.floor(mtimeMs)) % 2 ** 48];
      }
    }
  };
  walk(root);
  return [files, bytes, times];
}
