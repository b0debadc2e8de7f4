// A folder such as ~/code, which is no project itself and only holds projects.
import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { join, relative } from 'node:path';
import { UsageError } from '../model/errors.js';
import { listed } from '../model/words.js';

const DEEPEST = 3;
/** What lies about in such a folder without making it a project. */
const LOOSE_FILE = /^\.|\.(md|txt|code-workspace)$|^(desktop\.ini|Thumbs\.db)$/i;

/** The repositories in a folder that holds nothing else. None, if it has code of its own. */
export const repositoriesHeldBy = (folder: string): string[] => onlyRepositoriesIn(folder, DEEPEST) ?? [];

function onlyRepositoriesIn(folder: string, depth: number): string[] | undefined {
  const found: string[] = [];
  for (const entry of entriesOf(folder).filter(({ name }) => !LOOSE_FILE.test(name))) {
    const path = join(folder, entry.name);
    if (existsSync(join(path, '.git'))) found.push(path);
    else {
      const inside = entry.isDirectory() && depth > 1 ? onlyRepositoriesIn(path, depth - 1) : undefined;
      if (!inside) return undefined;
      found.push(...inside);
    }
  }
  return found;
}

/** A folder that may not be read holds nothing that a run could use. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function refuseFolderOfRepositories(folder: string): void {
  const names = repositoriesHeldBy(folder).map((path) => relative(folder, path));
  if (names.length > 0)
    throw new UsageError(`${folder} is no project. Start in one of the repositories in it: ${listed(names)}.`, {
      inTerminal: 'Change to it, or name it with --workdir.',
    });
}
