// Giving a worktree one of the user's node_modules folders, so that nothing in the worktree can change theirs.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { literal } from '../text.js';
import { copyDifferences, copyFolder, type CopyRules } from './copy.js';
import { realPathOf, remove } from './disk.js';
import { type Move, Relocation } from './relocation.js';
import { isTracked, type Site } from './site.js';

/** Fewer are copied in a moment, and a copy serves every program, in the sandbox or not. */
const FEWEST_ENTRIES_TO_BORROW = 5000;

const holdsPaths = (source: string): boolean =>
  basename(dirname(source)) === '.bin' || /^\.(modules\.yaml|pnpm-workspace-state.*)$/.test(basename(source));

/** Caches of compiled code, which remember where it came from. */
const CACHES = ['.cache', '.vite', '.vite-temp', '.vitest', '.tmp', '.astro', '.nitro'];
const CACHE = new RegExp(`node_modules[\\\\/](${CACHES.map(literal).join('|')})$`);

function rulesFor({ checkout, worktree }: Site, source: string, target: string): CopyRules {
  const moves: Move[] = [
    [source, target],
    [checkout, worktree],
  ];
  // A node_modules that is a link to another clone's holds links to that clone's packages.
  if (existsSync(join(dirname(source), 'package.json'))) moves.push([dirname(source), dirname(target)]);
  return { relocation: new Relocation(moves), holdsPaths, skips: (path) => CACHE.test(path) };
}

/** `asTheyAre`: no install follows. */
export async function takeUsersModules(
  site: Site,
  modules: string,
  { asTheyAre }: { asTheyAre: boolean },
): Promise<void> {
  const source = realPathOf(join(site.checkout, modules));
  const target = join(site.worktree, modules);
  // Only at the root, where no folder on the way can be swapped for a link that leads elsewhere.
  const overlay = modules === 'node_modules' ? site.overlay : undefined;
  overlay?.end();
  if (existsSync(target) && (await isTracked(site, modules))) return;
  await remove(target);
  if (!existsSync(source)) return;

  const rules = rulesFor(site, source, target);
  if (overlay && asTheyAre) {
    const isLarge = (await copyDifferences(source, target, rules)) >= FEWEST_ENTRIES_TO_BORROW;
    if (isLarge && (await overlay.begin({ path: target, over: source, emptied: CACHES }))) return;
    await remove(target);
  }
  await copyFolder(source, target, rules);
}

export async function removeCaches(modules: string): Promise<void> {
  const caches = realPathOf(modules) === modules ? CACHES.map((name) => join(modules, name)) : [];
  for (const cache of caches.filter((path) => existsSync(path))) await remove(cache);
}
