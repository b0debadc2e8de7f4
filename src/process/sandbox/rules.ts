// What a confined process may touch, in terms that hold on every system.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

export type Access = 'write' | 'read' | 'none';

/** About a file, or a folder with all that is in it. */
export interface Rule {
  path: string;
  access: Access;
}

/** The folder `path` also shows what `over` holds, but for the folders in `emptied`. Every write goes to `path` alone. */
export interface Overlay {
  path: string;
  over: string;
  emptied: string[];
}

export interface FileAccess {
  /** Where no rule applies. */
  otherwise: 'write' | 'read';
  /** The innermost rule counts, and of two about one path the later. */
  rules: readonly Rule[];
  /** Linux only. `work` is an empty folder beside the worktree, for the kernel's own use. */
  overlay?: (Overlay & { work: string }) | undefined;
}

/** The words that go before a command to confine it. */
export type Confine = (access: FileAccess) => string[];

export interface Sandbox extends FileAccess {
  confine: Confine;
}

export const rulesFor = (access: Access, paths: readonly string[]): Rule[] => paths.map((path) => ({ path, access }));

const holds = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(join(folder, sep));

/** Sandboxes go by real paths. The end of this one need not exist. */
function resolved(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(resolved(dirname(path)), basename(path));
}

/** The rules with real paths, from the outermost inwards, less those that change nothing. */
export function layersOf({ otherwise, rules }: FileAccess): Rule[] {
  const byPath = new Map(rules.map(({ path, access }) => [resolved(path), access]));
  const layers: Rule[] = [];
  for (const [path, access] of [...byPath].sort(([a], [b]) => a.length - b.length)) {
    const around = layers.findLast((layer) => holds(layer.path, path))?.access ?? otherwise;
    if (access !== around) layers.push({ path, access });
  }
  return layers;
}

export function accessTo(path: string, access: FileAccess): Access {
  const real = resolved(path);
  return layersOf(access).findLast((layer) => holds(layer.path, real))?.access ?? access.otherwise;
}
