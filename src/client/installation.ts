// A run may last all night, while an editor or npm replaces this installation. So a detached worker runs from a copy.
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, statSync, utimesSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import which from 'which';
import { isWindows } from '../process/platform.js';
import { outputOf } from '../process/spawn.js';
import { removePath, whenFree } from '../store/busy-files.js';
import { namesIn, realPath, statsOf } from '../store/files.js';
import { hashOf } from '../store/hash.js';
import { cacheFolder } from '../store/paths.js';

/** All that a worker reads of its installation. */
const PARTS = ['dist/node', 'personas', 'runner-hooks'];
const UNUSED_FOR_MS = 30 * 24 * 3600_000;
const OLDEST_NODE = 20;

/** The same script of `dist/node`, in the copy of its installation. */
export function lastingCopyOf(script: string): string {
  const copies = join(cacheFolder(), 'engines');
  const root = join(dirname(script), '../..');
  if (dirname(root) === realPath(copies)) return script;
  const { size, mtimeMs } = statSync(join(dirname(script), 'engine.js'));
  const copy = join(copies, hashOf(root, size, mtimeMs));
  const copiedScript = join(copy, relative(root, script));
  if (!existsSync(copiedScript)) {
    removeUnused(copies);
    makeCopy(root, copy);
  }
  const now = new Date();
  utimesSync(copy, now, now);
  return copiedScript;
}

function makeCopy(root: string, copy: string): void {
  mkdirSync(dirname(copy), { recursive: true });
  const draft = mkdtempSync(`${copy}-`);
  try {
    for (const part of PARTS) cpSync(join(root, part), join(draft, part), { recursive: true });
    // Another window may have been quicker.
    whenFree(() => existsSync(copy) || renameSync(draft, copy));
  } finally {
    removePath(draft);
  }
}

function removeUnused(copies: string): void {
  for (const name of namesIn(copies)) {
    const lastUse = statsOf(join(copies, name))?.mtimeMs ?? Infinity;
    if (Date.now() - lastUse > UNUSED_FOR_MS) removePath(join(copies, name));
  }
}

/** VS Code's updater on Windows ends every Code.exe, so there a worker prefers a Node of its own. */
export function lastingNode(updaterEndsUs = isWindows && 'electron' in process.versions): string {
  const node = updaterEndsUs ? which.sync('node', { nothrow: true }) : null;
  const major = node && /^v(\d+)/.exec(outputOf(node, ['--version']) ?? '')?.[1];
  return node && Number(major) >= OLDEST_NODE ? node : process.execPath;
}
