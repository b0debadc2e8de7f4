import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../../git/repository.js';
import type { CodeVersion } from '../../model/job.js';
import { ifPresent, namesIn } from '../../store/files.js';

/** The files that a run's configuration comes from. */
export interface Base {
  checkout: string;
  /** The root is `.`. */
  namesIn: (folder: string) => Promise<readonly string[]>;
  bytes: (path: string) => Promise<Uint8Array | undefined>;
}

/** A commit's files; for a plain folder, those that its first commit will hold. */
export async function baseOf(
  repository: Repository | undefined,
  commit: CodeVersion | undefined,
  folder: string,
): Promise<Base> {
  if (!repository)
    return {
      checkout: folder,
      namesIn: (path) => Promise.resolve(namesIn(join(folder, path))),
      bytes: (path) => Promise.resolve(ifPresent(() => readFileSync(join(folder, path)))),
    };
  const rootNames = commit ? await repository.rootNames(commit.tree) : [];
  const bytes = async (path: string) =>
    commit && rootNames.includes(path.split('/')[0] ?? '') ? repository.bytes(commit.tree, path) : undefined;
  const namesAt = (path: string) =>
    commit && path !== '.'
      ? repository.git.list(['ls-tree', '-z', '--full-tree', '--name-only', `${commit.tree}:${path}`], {
          accept: [128],
        })
      : Promise.resolve(rootNames);
  return { checkout: repository.checkout, namesIn: namesAt, bytes };
}
