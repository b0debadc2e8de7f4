// A tracked file stays tracked when it is moved, even to where a new file would be left out.
import { join, posix } from 'node:path';
import { namesIn, statsOf } from '../store/files.js';
import type { Git } from './git.js';

interface Changes {
  deleted: readonly string[];
  /** New files that are committed in any case. */
  added: readonly string[];
  /** Files, and folders with a final slash, that are ignored or look like leftovers. */
  leftOut: readonly string[];
}

/** Those of the left-out files that are deleted ones in a new place. The index must still hold the deleted ones. */
export async function movedFiles(git: Git, { deleted, added, leftOut }: Changes): Promise<string[]> {
  const isFile = (path: string) => statsOf(join(git.cwd, path))?.isDirectory() === false;
  const folders = leftOut.filter((path) => path.endsWith('/'));
  const files = leftOut.filter(isFile);
  const addedNames = new Set(added.map((path) => posix.basename(path)));
  const contents = new Map(folders.map((folder) => [folder, new Set(namesIn(join(git.cwd, folder)))]));

  const moved = new Set<string>();
  const unexplained: string[] = [];
  const lookalikes = new Set(files);
  for (const path of deleted) {
    const places = folders
      .flatMap((folder) => placesIn(folder, path, contents.get(folder)))
      .filter((it) => isFile(it.path));
    const wentElsewhere = addedNames.has(posix.basename(path));
    // What keeps the very name for which it is left out has moved, even if it was edited too.
    const sameName = [
      ...places.filter(({ sameFolderName }) => sameFolderName).map((it) => it.path),
      ...files.filter((file) => !wentElsewhere && posix.basename(file) === posix.basename(path)),
    ];
    for (const file of sameName) moved.add(file);
    if (sameName.length > 0 || wentElsewhere) continue;
    unexplained.push(path);
    for (const place of places) lookalikes.add(place.path);
  }
  const others = [...lookalikes].filter((path) => !moved.has(path));
  return [...moved, ...(await withContentOf(git, unexplained, others))];
}

/** Where in `folder` a file would be if it, or one of the folders around it, had been moved there. */
function placesIn(folder: string, path: string, names: ReadonlySet<string> | undefined) {
  const parts = path.split('/');
  return parts.flatMap((part, index) =>
    names?.has(part)
      ? { path: folder + parts.slice(index).join('/'), sameFolderName: parts[index - 1] === posix.basename(folder) }
      : [],
  );
}

/** The files that hold exactly what one of the deleted ones held. An empty file shows nothing. */
async function withContentOf(git: Git, deleted: readonly string[], files: readonly string[]): Promise<string[]> {
  const isPlain = (path: string) => !/^"|[\r\n]/.test(path); // both commands take a path on each line
  const candidates = files.filter((path) => {
    const stats = statsOf(join(git.cwd, path));
    return isPlain(path) && stats?.isFile() && stats.size > 0;
  });
  if (deleted.length === 0 || candidates.length === 0) return [];
  const answers = async (args: string[], lines: readonly string[]) =>
    (await git.text(args, { input: lines.map((line) => `${line}\n`).join(''), accept: [128] })).split('\n');
  const [old, present] = await Promise.all([
    answers(
      ['cat-file', '--batch-check=%(objectname)'],
      deleted.filter(isPlain).map((path) => `:0:${path}`),
    ),
    answers(['hash-object', '--stdin-paths'], candidates),
  ]);
  const known = new Set(old.filter(Boolean));
  return candidates.filter((_path, index) => known.has(present[index] ?? ''));
}
