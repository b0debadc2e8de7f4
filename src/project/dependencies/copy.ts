import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { setImmediate as letOthersWork } from 'node:timers/promises';
import { startChild } from '../../process/child.js';
import { isWindows, platform } from '../../process/platform.js';
import { remove } from './disk.js';
import type { Relocation } from './relocation.js';

/** Node's asynchronous calls cost several times as much as the copying, so it is done in short, blocking turns. */
const TURN_MS = 15;

export interface CopyRules {
  relocation: Relocation;
  /** Whether this file may hold paths of the checkout. */
  holdsPaths?: (source: string) => boolean;
  skips?: (source: string, target: string) => boolean;
}

interface Entry {
  source: string;
  target: string;
  kind: Pick<fs.Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;
}

/** A link into the checkout comes to point into the worktree. Any other keeps its target. */
function linkTextFor({ source, target }: Entry, { relocation }: CopyRules): string {
  const pointee = resolve(dirname(source), fs.readlinkSync(source));
  const moved = relocation.path(pointee);
  return moved === undefined ? pointee : relative(dirname(target), moved) || '.';
}

function movePathsIn({ source, target }: Entry, { relocation, holdsPaths }: CopyRules): void {
  const bytes = holdsPaths?.(source) ? fs.readFileSync(target) : undefined;
  if (!bytes || !isUtf8(bytes)) return;
  const moved = relocation.text(bytes.toString());
  if (moved !== bytes.toString()) fs.writeFileSync(target, moved);
}

function copyEntry(entry: Entry, rules: CopyRules): void {
  const { source, target, kind } = entry;
  if (kind.isDirectory()) fs.mkdirSync(target, { recursive: true });
  if (kind.isSymbolicLink()) {
    // On Windows, a junction is the only kind that needs no privilege.
    const isJunction = isWindows && fs.statSync(source, { throwIfNoEntry: false })?.isDirectory() === true;
    fs.symlinkSync(linkTextFor(entry, rules), target, isJunction ? 'junction' : undefined);
  }
  if (!kind.isFile()) return;
  // On write where the file system can. Never a hard link: an edit would reach the user's file.
  fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  movePathsIn(entry, rules);
}

/** Visits all under `source` that is not skipped, each folder before what it holds. Gives the targets of the rest. */
async function walk(
  source: string,
  target: string,
  rules: CopyRules,
  visit: (entry: Entry) => void,
): Promise<string[]> {
  const waiting: Entry[] = [{ source, target, kind: fs.lstatSync(source) }];
  const skipped: string[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    visit(entry);
    for (const kind of entry.kind.isDirectory() ? fs.readdirSync(entry.source, { withFileTypes: true }) : []) {
      const inner = { source: entry.source + sep + kind.name, target: entry.target + sep + kind.name, kind };
      if (rules.skips?.(inner.source, inner.target)) skipped.push(inner.target);
      else waiting.push(inner);
    }
    if (performance.now() < turnEnds) continue;
    await letOthersWork();
    turnEnds = performance.now() + TURN_MS;
  }
  return skipped;
}

/** Copies a file, a link, or a folder with all that it holds, into a folder that may exist. */
export async function copy(source: string, target: string, rules: CopyRules): Promise<void> {
  await walk(source, target, rules, (entry) => copyEntry(entry, rules));
}

/** Copies a large folder to a place where there is none, by the system's own program where that can clone files. */
export async function copyFolder(
  source: string,
  target: string,
  rules: CopyRules,
  clone = platform.cloneFolder,
): Promise<void> {
  const exit =
    clone && (await startChild({ command: [...clone, source, target], cwd: dirname(target), input: '' }).exit);
  // Not every volume can clone.
  if (!exit || exit.failure !== undefined) return remove(target).then(() => copy(source, target, rules));
  const skipped = await walk(source, target, rules, (entry) => {
    if (entry.kind.isFile()) movePathsIn(entry, rules);
    if (!entry.kind.isSymbolicLink()) return;
    fs.unlinkSync(entry.target);
    copyEntry(entry, rules);
  });
  for (const path of skipped) await remove(path);
}

/** Copies only what must differ from the original, for a target that is laid over it. Gives how many entries it saw. */
export async function copyDifferences(source: string, target: string, rules: CopyRules): Promise<number> {
  let count = 0;
  fs.mkdirSync(target);
  await walk(source, target, rules, (entry) => {
    count++;
    const differs = entry.kind.isSymbolicLink()
      ? linkTextFor(entry, rules) !== fs.readlinkSync(entry.source)
      : entry.kind.isFile() && rules.holdsPaths?.(entry.source);
    if (!differs) return;
    fs.mkdirSync(dirname(entry.target), { recursive: true });
    copyEntry(entry, rules);
  });
  return count;
}
