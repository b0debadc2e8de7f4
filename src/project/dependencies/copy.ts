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

interface CopyRules {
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
function copyLink({ source, target }: Entry, { relocation }: CopyRules): void {
  const pointee = resolve(dirname(source), fs.readlinkSync(source));
  const moved = relocation.path(pointee);
  if (isWindows && fs.statSync(source, { throwIfNoEntry: false })?.isDirectory())
    fs.symlinkSync(moved ?? pointee, target, 'junction'); // the only kind that needs no privilege
  else fs.symlinkSync(moved === undefined ? pointee : relative(dirname(target), moved) || '.', target);
}

function movePathsIn(file: string, { relocation }: CopyRules): void {
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes)) return;
  const moved = relocation.text(bytes.toString());
  if (moved !== bytes.toString()) fs.writeFileSync(file, moved);
}

/** Goes through all under `source`. Where the target is a clone already, it only needs the rules applied. */
async function walk(source: string, target: string, rules: CopyRules, isCloned: boolean): Promise<void> {
  const waiting: Entry[] = [{ source, target, kind: fs.lstatSync(source) }];
  let turnEnds = performance.now() + TURN_MS;
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    if (entry.kind.isSymbolicLink()) {
      if (isCloned) fs.unlinkSync(entry.target);
      copyLink(entry, rules);
    } else if (entry.kind.isFile()) {
      // On write where the file system can. Never a hard link: an edit would reach the user's file.
      if (!isCloned)
        fs.copyFileSync(entry.source, entry.target, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
      if (rules.holdsPaths?.(entry.source)) movePathsIn(entry.target, rules);
    } else if (entry.kind.isDirectory()) {
      fs.mkdirSync(entry.target, { recursive: true });
      for (const kind of fs.readdirSync(entry.source, { withFileTypes: true })) {
        const inner = { source: entry.source + sep + kind.name, target: entry.target + sep + kind.name, kind };
        if (!rules.skips?.(inner.source, inner.target)) waiting.push(inner);
        else if (isCloned) await remove(inner.target);
      }
    }
    if (performance.now() < turnEnds) continue;
    await letOthersWork();
    turnEnds = performance.now() + TURN_MS;
  }
}

/** Copies a file, a link, or a folder with all that it holds, into a folder that may exist. */
export const copy = (source: string, target: string, rules: CopyRules): Promise<void> =>
  walk(source, target, rules, false);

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
  if (exit?.failure !== undefined) await remove(target);
  await walk(source, target, rules, exit !== undefined && exit.failure === undefined);
}
