import { homedir, tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** `~/.config` on every system, so that one set of instructions serves all. */
export const configHome = (): string => process.env.XDG_CONFIG_HOME?.trim() || join(homedir(), '.config');

export const configFolder = (): string => join(configHome(), 'adversarial');

export const cacheFolder = (): string => envPaths('adversarial', { suffix: '' }).cache;

/** Says that the machine's sandbox was tried, and works. */
export const sandboxNote = (): string => join(cacheFolder(), 'sandbox-works');

const hasHiddenFolder = (path: string): boolean => /[\\/]\./.test(path);

/** Where worktrees are made. Web servers refuse to serve from a path with a hidden folder, such as `~/.cache`. */
export function worktreesFolder(): string {
  const usual = [join(cacheFolder(), 'worktrees'), join(homedir(), 'adversarial-worktrees')];
  return usual.find((path) => !hasHiddenFolder(path)) ?? join(tmpdir(), `adversarial-worktrees-${userInfo().uid}`);
}

/** All that is stored about a repository's runs, shared by its worktrees. */
export const storeFolder = (commonDir: string): string => join(commonDir, 'adversarial');

/** Files that are needed only for a moment, on the repository's disk. */
export const scratchFolder = (commonDir: string): string => join(storeFolder(commonDir), 'tmp');

/** Journals lie side by side, so that one watcher sees them all. */
export const journalFolder = (commonDir: string): string => join(storeFolder(commonDir), 'journals');

export const runIdOf = (journalName: string): string | undefined =>
  journalName.endsWith('.jsonl') ? journalName.slice(0, -'.jsonl'.length).replace('@', '/') : undefined;

export function runFiles(commonDir: string, id: string) {
  const key = id.replace('/', '@');
  const folder = join(storeFolder(commonDir), 'runs', key);
  return {
    folder,
    journal: join(journalFolder(commonDir), `${key}.jsonl`),
    lock: join(folder, 'lock'),
    inbox: join(folder, 'inbox'),
    log: (call: number) => join(folder, 'logs', `${call}.log`),
    mailbox: (call: number) => join(folder, 'mail', String(call)),
  };
}
export type RunFiles = ReturnType<typeof runFiles>;

export const deliverablesFile = (checkout: string): string => join(checkout, '.adveloop', 'deliverables.md');
