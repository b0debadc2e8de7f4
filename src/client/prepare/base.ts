import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../../git/repository.js';
import type { CodeVersion } from '../../model/job.js';
import type { Source } from '../../project/gates/check.js';
import { ifPresent, namesIn } from '../../store/files.js';

/** The files that a run's configuration comes from. */
export interface Base extends Source {
  tree: string | undefined;
  bytes: (path: string) => Promise<Uint8Array | undefined>;
}

type Files = Omit<Base, 'read'>;

const inPlainFolder = (folder: string): Files => ({
  checkout: folder,
  tree: undefined,
  namesIn: (path) => Promise.resolve(namesIn(join(folder, path))),
  existing: (paths) => Promise.resolve(paths.filter((path) => existsSync(join(folder, path)))),
  bytes: (path) => Promise.resolve(ifPresent(() => readFileSync(join(folder, path)))),
});

async function inTree(repository: Repository, tree: string | undefined): Promise<Files> {
  const { checkout, git } = repository;
  const rootNames = tree ? await repository.rootNames(tree) : [];
  const inside = (path: string) => `${tree ?? ''}:${path}`;
  return {
    checkout,
    tree,
    namesIn: async (path) =>
      tree && path !== '.'
        ? git.list(['ls-tree', '-z', '--full-tree', '--name-only', inside(path)], { accept: [128] })
        : rootNames,
    async existing(paths) {
      const asked = paths.filter((path) => !/[\r\n]/.test(path));
      const input = asked.map((path) => `${inside(path)}\n`).join('');
      const types = (await git.text(['cat-file', '--batch-check=%(objecttype)'], { input })).split('\n');
      return asked.filter((_, at) => types[at] === 'blob');
    },
    bytes: async (path) =>
      tree && rootNames.includes(path.split('/')[0] ?? '') ? repository.bytes(tree, path) : undefined,
  };
}

/** A commit's files; for a plain folder, those that its first commit will hold. */
export async function baseOf(
  repository: Repository | undefined,
  commit: CodeVersion | undefined,
  folder: string,
): Promise<Base> {
  const files = repository ? await inTree(repository, commit?.tree) : inPlainFolder(folder);
  return { ...files, read: (path) => files.bytes(path).then((bytes) => bytes && new TextDecoder().decode(bytes)) };
}
