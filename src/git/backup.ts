// Git changes a work tree file by file, and leaves it half changed when a full disk, a filter or a locked file stops it.
// It never writes into a file, but makes a new one. So a second link keeps the old, and putting it back needs no space.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../model/errors.js';
import { whenFree } from '../store/busy-files.js';
import { namesIn, statsOf } from '../store/files.js';
import { scratchFolder } from '../store/paths.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';
import { foldersOf } from './trees.js';

/** The filter that stopped git by hanging would hang here too. */
const FILTER_MS = 20_000;

/** Files of the user's, from just before git turns them into those of another tree. */
export class Backup {
  readonly #files = new Map<string, { signature: string; kept: string } | undefined>();
  readonly #folders: ReadonlySet<string>;
  #stillNeeded = false;

  private constructor(
    private readonly git: Git,
    /** On the same disk as the files. */
    readonly folder: string,
    paths: readonly string[],
  ) {
    const folders = new Set(paths.flatMap((path) => [...foldersOf(path), path]));
    this.#folders = new Set([...folders].filter((path) => this.#statsOf(path)?.isDirectory()));
    for (const [index, path] of paths.entries()) {
      const signature = this.#signatureOf(path);
      const kept = join(folder, 'files', String(index));
      if (signature) keep(this.#at(path), kept);
      this.#files.set(path, signature ? { signature, kept } : undefined);
    }
  }

  /** Keeps the files at `paths`, in the folder where `git` works, for as long as the work lasts. */
  static async during(
    repository: Repository,
    git: Git,
    paths: readonly string[],
    work: (backup: Backup) => Promise<void>,
  ): Promise<void> {
    const onSameDisk = fs.statSync(git.cwd).dev === fs.statSync(repository.commonDir).dev;
    const folder = join(onSameDisk ? scratchFolder(repository.commonDir) : git.cwd, `.adversarial-${randomUUID()}`);
    let backup: Backup | undefined;
    try {
      fs.mkdirSync(join(folder, 'files'), { recursive: true });
      if (!onSameDisk) fs.writeFileSync(join(folder, '.gitignore'), '*\n');
      backup = new Backup(git, folder, paths);
      await work(backup);
    } finally {
      if (!backup || !backup.#stillNeeded) fs.rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Puts back what git has written or removed on its way to `tree`. A file with any other content is the user's. */
  async restore(tree: string): Promise<void> {
    const touched: string[] = [];
    for (const [path, before] of this.#files)
      if (this.#signatureOf(path) !== before?.signature && (await this.#isGitsWork(path, tree))) touched.push(path);
    try {
      // First what frees space, and last what may need it for a folder.
      for (const path of touched)
        if (!this.#files.get(path)) whenFree(() => fs.rmSync(this.#at(path), { force: true }));
      this.#removeNewFolders();
      const isThere = (path: string) => Number(this.#signatureOf(path) !== undefined);
      for (const path of touched.sort((a, b) => isThere(b) - isThere(a))) this.#putBack(path);
    } catch (error) {
      this.#stillNeeded = true;
      throw new Error(`Some of your files could not be put back (${messageOf(error)}). They are in ${this.folder}.`, {
        cause: error,
      });
    }
  }

  #at(path: string): string {
    return join(this.git.cwd, path);
  }

  /** What lies behind a link is another file. */
  #statsOf(path: string): fs.Stats | undefined {
    const isBehindLink = foldersOf(path).some((folder) => statsOf(this.#at(folder))?.isSymbolicLink());
    return isBehindLink ? undefined : statsOf(this.#at(path));
  }

  #signatureOf(path: string): string | undefined {
    const stats = this.#statsOf(path);
    return stats && !stats.isDirectory() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : undefined;
  }

  /** The file is gone, or holds all or the start of what the tree has for it, whatever its line ends. */
  async #isGitsWork(path: string, tree: string): Promise<boolean> {
    const stats = this.#statsOf(path);
    if (!stats?.isFile() || stats.size === 0) return true;
    const plain = (bytes: Buffer) => bytes.toString('latin1').replaceAll('\r', '');
    const present = plain(fs.readFileSync(this.#at(path)));
    if (!(await this.git.test(['cat-file', '-e', `${tree}:${path}`]))) return false;
    return this.git.run(['cat-file', '--filters', `${tree}:${path}`], { timeoutMs: FILTER_MS }).then(
      ({ stdout }) => plain(stdout).startsWith(present),
      () => true,
    );
  }

  #removeNewFolders(): void {
    const folders = new Set([...this.#files.keys()].flatMap(foldersOf));
    for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
      const isNew = !this.#folders.has(folder) && this.#statsOf(folder)?.isDirectory();
      if (isNew && namesIn(this.#at(folder)).length === 0) fs.rmdirSync(this.#at(folder));
    }
  }

  #putBack(path: string): void {
    const before = this.#files.get(path);
    if (!before) return;
    fs.mkdirSync(dirname(this.#at(path)), { recursive: true });
    whenFree(() => fs.renameSync(before.kept, this.#at(path)));
  }
}

/** Some file systems have no links. A copy that does not fit fails here, before anything has changed. */
export function keep(file: string, kept: string): void {
  if (statsOf(file)?.isSymbolicLink()) return fs.symlinkSync(fs.readlinkSync(file), kept);
  try {
    fs.linkSync(file, kept);
  } catch {
    fs.copyFileSync(file, kept);
  }
}
