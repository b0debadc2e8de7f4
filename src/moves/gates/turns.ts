// Suites may share ports or a database, so gates take turns, across all the runs of a repository.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { namesIn } from '../../store/files.js';
import { isLocked, tryLock, type Release } from '../../store/lock.js';

const POLL_MS = 40;
const MOST_TURNS = 64;

export interface Turn {
  /** How many may run at once. */
  width?: number;
  /** With nothing beside it. */
  alone?: boolean;
  signal: AbortSignal;
}

export class Turns {
  readonly #alone: string;
  readonly #waiting: string;
  readonly #taken: string;

  constructor(folder: string) {
    this.#alone = join(folder, 'alone');
    this.#waiting = join(folder, 'waiting');
    this.#taken = join(folder, 'taken');
  }

  /** Whether a gate of any run waits for its turn. */
  get areWanted(): boolean {
    return isLocked(this.#waiting);
  }

  async with<Result>({ width = MOST_TURNS, alone, signal }: Turn, work: () => Promise<Result>): Promise<Result> {
    const release = await this.#waitFor(() => (alone ? tryLock(this.#alone) : this.#take(width)), signal);
    try {
      if (alone) await this.#waitFor(() => this.#areAllFree(), signal);
      return await work();
    } finally {
      release();
    }
  }

  #take(width: number): Release | undefined {
    for (let turn = 0; turn < Math.min(width, MOST_TURNS); turn++) {
      const release = tryLock(join(this.#taken, String(turn)));
      if (!release) continue;
      if (!isLocked(this.#alone)) return release;
      release();
      break;
    }
    return undefined;
  }

  #areAllFree(): true | undefined {
    return namesIn(this.#taken).some((turn) => isLocked(join(this.#taken, turn))) ? undefined : true;
  }

  async #waitFor<Value>(attempt: () => Value | undefined, signal: AbortSignal): Promise<Value> {
    let stopWaiting: Release | undefined;
    try {
      for (;;) {
        const value = attempt();
        if (value !== undefined) return value;
        stopWaiting ??= tryLock(this.#waiting);
        await sleep(POLL_MS * (1 + Math.random()), undefined, { signal });
      }
    } finally {
      stopWaiting?.();
    }
  }

  /** Whether any gate is running or waiting. */
  get areInUse(): boolean {
    return this.areWanted || isLocked(this.#alone) || !this.#areAllFree();
  }
}
