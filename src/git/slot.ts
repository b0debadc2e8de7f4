// A place in the pool: a folder that holds one worktree and what must be known of it after a crash.
import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { ChildRegistry } from '../process/child.js';
import { identify, isAlive, pidOf } from '../process/identity.js';
import type { FileAccess } from '../process/sandbox/rules.js';
import { killMarked, signalGroup } from '../process/tree.js';
import { ifPresent, namesIn, readCache, replaceFile, statsOf } from '../store/files.js';

const OVERLAY_WORK = 'overlay-';

const recordSchema = z.object({
  /** The worktree's folder within the repository's git folder. */
  gitDir: z.string().optional(),
  /** An editing call is under way: if it never ends, what it edited on top of `parent` is kept under `ref`. */
  editing: z.object({ ref: z.string(), parent: z.string() }).optional(),
  /** Untracked files that set-up made, and the options that it made them for. */
  setUp: z.object({ options: z.string(), paths: z.array(z.string()) }).optional(),
  /** A folder of the user's that the sandbox shows in the worktree, in place of a copy. */
  overlay: z.object({ path: z.string(), over: z.string(), emptied: z.array(z.string()) }).optional(),
});
type SlotRecord = z.infer<typeof recordSchema>;

/** This folder lies in a worktree in which an agent or a gate is running now. */
export function isInBusySlot(folder: string): boolean {
  if (existsSync(join(folder, 'slot.json')) && namesIn(join(folder, 'children')).length > 0) return true;
  return dirname(folder) !== folder && isInBusySlot(dirname(folder));
}

export class Slot {
  readonly worktree: string;
  readonly scratch: string;
  readonly stampFile: string;
  record: SlotRecord;

  constructor(
    readonly folder: string,
    checkout: string,
  ) {
    // Named as the project's folder is, since some tools take a name from it. It is never a hidden one.
    this.worktree = join(folder, 'tree', basename(checkout).replace(/^\.+/, '_'));
    this.scratch = join(folder, 'scratch');
    this.stampFile = join(folder, 'dependencies');
    this.record = readCache(join(folder, 'slot.json'), recordSchema) ?? {};
  }

  note(changes: SlotRecord): void {
    this.record = { ...this.record, ...changes };
    replaceFile(join(this.folder, 'slot.json'), JSON.stringify(this.record));
  }

  /** For one command. A link in the folder's place would let the sandbox write wherever that leads. */
  overlayToMount(): FileAccess['overlay'] {
    const { overlay } = this.record;
    if (!overlay || !statsOf(overlay.path)?.isDirectory() || !existsSync(overlay.over)) return undefined;
    return { ...overlay, work: mkdtempSync(join(this.folder, OVERLAY_WORK)) };
  }

  /** The kernel leaves a folder in each that even its owner may not enter. */
  removeOverlayWork(): void {
    for (const name of namesIn(this.folder).filter((it) => it.startsWith(OVERLAY_WORK))) {
      ifPresent(() => chmodSync(join(this.folder, name, 'work'), 0o700));
      rmSync(join(this.folder, name), { recursive: true, force: true });
    }
  }

  /** Runs work whose child processes are noted here until it is over. */
  async registeringChildren<Result>(work: (childRegistry: ChildRegistry) => Promise<Result>): Promise<Result> {
    const folder = join(this.folder, 'children');
    const mark = randomUUID();
    const notes: string[] = [mark];
    const write = (name: string) => writeFileSync(join(folder, name), '');
    mkdirSync(folder, { recursive: true });
    write(mark);
    try {
      return await work({
        mark,
        add: (pid) => {
          notes.push(`${identify(pid)}.pid`);
          write(notes.at(-1) ?? '');
        },
      });
    } finally {
      for (const name of notes) rmSync(join(folder, name), { force: true });
    }
  }

  /** Ends what a dead run left running here. */
  endChildren(): void {
    const folder = join(this.folder, 'children');
    for (const name of namesIn(folder)) {
      if (!name.endsWith('.pid')) killMarked(name);
      else if (isAlive(basename(name, '.pid'))) signalGroup(pidOf(name), 'SIGKILL');
      rmSync(join(folder, name));
    }
  }
}
