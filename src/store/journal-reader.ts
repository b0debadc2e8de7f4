import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import * as z from 'zod';
import { messageOf, Refusal } from '../model/errors.js';
import { eventSchema, JOURNAL_VERSION, type Event } from '../model/events.js';
import { reduce } from '../model/reducer.js';
import type { RunState } from '../model/state.js';
import { upgradeFromJournal1 } from './journal-1.js';

const NEWLINE = 0x0a;
const formatSchema = z.object({ type: z.enum(['created', 'upgraded']), version: z.number() });

/** Follows a journal, reading each event once. A last line with no end is torn or still being written, and is left. */
export class JournalReader {
  protected current?: RunState;
  /** Where the last whole line ends. */
  protected offset = 0;
  /** The format of the next line. A journal that an older release began goes on in today's after an `upgraded` event. */
  protected format = JOURNAL_VERSION;
  readonly #listeners = new Set<(event: Event, state: RunState) => void>();

  constructor(readonly file: string) {}

  listen(listener: (event: Event, state: RunState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  read(): RunState {
    const bytes = this.#newBytes();
    for (let start = 0, end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.take(this.#parse(bytes.toString('utf8', start, end)));
      this.offset += end + 1 - start;
    }
    if (!this.current) throw new Refusal(`The journal ${this.file} is empty: the run never started.`);
    return this.current;
  }

  protected take(event: Event): void {
    this.current = reduce(this.current, event);
    for (const listener of this.#listeners) listener(event, this.current);
  }

  #newBytes(): Buffer {
    const descriptor = openSync(this.file, 'r');
    try {
      const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - this.offset));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, this.offset));
    } finally {
      closeSync(descriptor);
    }
  }

  #parse(line: string): Event {
    try {
      const json: unknown = JSON.parse(line);
      this.format = formatSchema.safeParse(json).data?.version ?? this.format;
      return eventSchema.parse(this.format === 1 ? upgradeFromJournal1(json) : json);
    } catch (error) {
      if (this.format > JOURNAL_VERSION) {
        throw new Refusal(
          `The journal ${this.file} has format ${this.format}, from a newer version of Adversarial Loop; this one reads format ${JOURNAL_VERSION}. Upgrade to open it.`,
        );
      }
      const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new Refusal(
        `The journal ${this.file} is damaged at line ${(this.current?.seq ?? -1) + 2}, and was left as it is. The run's commits are still on its loop branch.\n${why}`,
      );
    }
  }
}
