import { existsSync, mkdirSync, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '../model/commands.js';
import { Refusal, UsageError } from '../model/errors.js';
import type { Event } from '../model/events.js';
import { splitRunId } from '../model/names.js';
import type { RunState } from '../model/state.js';
import type { RunSummary } from '../model/summary.js';
import { JournalReader } from '../store/journal-reader.js';
import { isLocked } from '../store/lock.js';
import { journalFolder, runFiles, runIdOf } from '../store/paths.js';
import { listRuns, summaryOf } from '../store/run-index.js';
import type { Launcher } from './launch.js';
import { findRepository } from '../git/repository.js';
import { discard, post } from '../store/inbox.js';
import { refuseReadOnly } from './writable.js';

const POLL_MS = 20;
const LIVENESS_MS = 1000;
/** How long a command may lie in the inbox of a run that has no worker, before another is launched. */
const LAUNCH_MS = 10_000;
const LAUNCHES = 3;
const MOST_READERS = 50;

/** The runs of one repository, as every front end sees them. */
export class Runs {
  readonly #readers = new Map<string, JournalReader>();

  constructor(
    readonly repository: { checkout: string; commonDir: string },
    readonly launch: Launcher,
  ) {}

  /** Undefined if the folder is in no repository. */
  static async open(folder: string, launch: Launcher): Promise<Runs | undefined> {
    const found = await findRepository(folder);
    return found && new Runs({ checkout: found.repository.checkout, commonDir: found.repository.commonDir }, launch);
  }

  list(): RunSummary[] {
    return listRuns(this.repository.commonDir, (id) =>
      (this.#readers.get(id) ?? new JournalReader(this.#files(id).journal)).read(),
    );
  }

  summary(id: string): RunSummary {
    return summaryOf(this.repository.commonDir, id, () => this.read(id));
  }

  /** Reads only what is new, into the same object as last time. */
  read(id: string): RunState {
    return this.#reader(id).read();
  }

  /** Hears the events that later reads bring. */
  listen(id: string, listener: (event: Event, state: RunState) => void): () => void {
    this.read(id);
    return this.#reader(id).listen(listener);
  }

  /** Tells which run has changed. A worker's death writes nothing, so while any is at work its lock is looked at. */
  watch(listener: (id: string) => void): () => void {
    const folder = journalFolder(this.repository.commonDir);
    const working = new Set(
      this.list()
        .filter(({ status }) => status === 'running')
        .map(({ id }) => id),
    );
    let timer: NodeJS.Timeout | undefined;
    const lookSoon = () => {
      if (working.size > 0) timer ??= setTimeout(look, LIVENESS_MS).unref();
    };
    const look = () => {
      timer = undefined;
      for (const id of working) {
        const { status } = this.summary(id);
        if (status !== 'running') working.delete(id);
        if (status === 'interrupted') listener(id);
      }
      lookSoon();
    };
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const watcher = watch(folder, (_change, name) => {
      const id = runIdOf(name ?? '');
      if (id === undefined) return;
      working.add(id);
      lookSoon();
      listener(id);
    });
    watcher.on('error', () => undefined); // the repository was removed
    lookSoon();
    return () => {
      clearTimeout(timer);
      watcher.close();
    };
  }

  /** Resolves once a worker has taken the command. */
  async send(id: string, command: Command): Promise<void> {
    const { inbox } = this.#files(id);
    const reader = new JournalReader(this.#files(id).journal);
    this.read(id);
    reader.read();
    refuseReadOnly(this.repository.commonDir);
    const commandId = post(inbox, command);
    const replies: Extract<Event, { type: 'command-done' }>[] = [];
    reader.listen((event) => {
      if (event.type === 'command-done' && event.id === commandId) replies.push(event);
    });
    const launched: number[] = [];
    while (replies.length === 0) {
      if (!this.hasWorker(id) && Date.now() - (launched.at(-1) ?? 0) > LAUNCH_MS) {
        if (launched.push(Date.now()) > LAUNCHES) {
          discard(inbox, commandId);
          throw new Error(`No worker took the command. See worker.log in ${this.#files(id).folder}.`);
        }
        this.launch(this.repository.commonDir, id);
      }
      await sleep(POLL_MS);
      reader.read();
    }
    const [{ refusal, mend, failure } = {}] = replies;
    if (refusal !== undefined) throw new Refusal(refusal, mend);
    if (failure !== undefined) throw new Error(failure);
  }

  /** Resolves when nothing works on the run any more. */
  async settled(id: string): Promise<RunState> {
    while (this.hasWorker(id) || this.summary(id).status === 'running') {
      this.read(id);
      await sleep(POLL_MS);
    }
    return this.read(id);
  }

  hasWorker(id: string): boolean {
    return isLocked(this.#files(id).lock);
  }

  logFile(id: string, call: number): string {
    return this.#files(id).log(call);
  }

  mailbox(id: string, call: number): string {
    return this.#files(id).mailbox(call);
  }

  #files(id: string) {
    return runFiles(this.repository.commonDir, id);
  }

  /** Those used least lately are let go, so that a long session does not hold every run in memory. */
  #reader(id: string): JournalReader {
    const { journal } = this.#files(id);
    if (!splitRunId(id) || !existsSync(journal)) {
      this.#readers.delete(id);
      throw new UsageError(`There is no run ${id} in this repository.`);
    }
    const reader = this.#readers.get(id) ?? new JournalReader(journal);
    this.#readers.delete(id);
    this.#readers.set(id, reader);
    if (this.#readers.size > MOST_READERS) this.#readers.delete(this.#readers.keys().next().value ?? '');
    return reader;
  }
}
