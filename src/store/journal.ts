import { appendFileSync, closeSync, fdatasyncSync, mkdirSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../model/errors.js';
import { eventSchema, JOURNAL_VERSION, type Event, type NewEvent } from '../model/events.js';
import { refuseUnknownReferences } from '../model/references.js';
import type { RunState } from '../model/state.js';
import { JournalReader } from './journal-reader.js';

/** False if the run exists already: the file is what claims a run's number. */
export function createJournal(file: string, events: readonly NewEvent[]): boolean {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(file, linesOf(checked(events)), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** The journal of a run whose lock this process holds. */
export class Journal extends JournalReader {
  /** Bytes may lie past the last whole line, from a crash or a full disk. */
  #torn = true;

  get state(): RunState {
    return this.current ?? this.read();
  }

  /** One write for all the events, and only then do they count. An event that could not be read back is not written. */
  append(...newEvents: NewEvent[]): void {
    if (!this.current) this.read();
    const upgrade: NewEvent[] = this.format < JOURNAL_VERSION ? [{ type: 'upgraded', version: JOURNAL_VERSION }] : [];
    const events = checked([...upgrade, ...newEvents]);
    refuseUnknownReferences(this.state, events);
    const lines = linesOf(events);
    if (this.#torn) truncateSync(this.file, this.offset);
    this.#torn = true;
    appendFileSync(this.file, lines);
    this.#torn = false;
    this.format = JOURNAL_VERSION;
    this.offset += Buffer.byteLength(lines);
    for (const event of events) this.take(event);
  }

  /** Makes what was appended outlast a power cut. */
  flush(): void {
    const descriptor = openSync(this.file, 'r+');
    try {
      fdatasyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}

const checked = (events: readonly NewEvent[]): Event[] =>
  events.map((event) => eventSchema.parse({ ...event, at: Date.now() }));

const linesOf = (events: readonly Event[]): string => events.map((event) => `${JSON.stringify(event)}\n`).join('');
