// Gates run in the background, so that agents need not wait for them. This keeps track of what is under way.
import { setTimeout as sleep } from 'node:timers/promises';

/** How long after their start gates are waited for anyway: what they find by then costs nobody a noticeable time. */
const MOMENT_MS = 2000;

/** Work that can be stopped. */
export class Job {
  readonly done: Promise<void>;
  isOver = false;
  readonly #stopper = new AbortController();
  readonly #startedAt = Date.now();

  constructor(outer: AbortSignal, work: (signal: AbortSignal) => Promise<void>) {
    const { signal } = this.#stopper;
    this.done = work(AbortSignal.any([outer, signal]))
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => (this.isOver = true));
    // Whoever needs the result meets the error.
    this.done.catch(() => undefined);
  }

  get wasStopped(): boolean {
    return this.#stopper.signal.aborted;
  }

  /** Waits for it, but only until it has had a moment. */
  async moment(): Promise<void> {
    const left = this.#startedAt + MOMENT_MS - Date.now();
    await Promise.race([this.done, left > 0 ? sleep(left, undefined, { ref: false }) : undefined]);
  }

  async stop(): Promise<void> {
    this.#stopper.abort(new Error('It is no longer needed.'));
    await this.done.catch(() => undefined);
  }
}

export class GateJobs {
  /** By track: what settles the gates of its newest tree, and what tries its hunks afterwards. */
  readonly settling = new Map<string, { tree: string; job: Job }>();
  readonly tryingHunks = new Map<string, Job>();
  /** The gates on the base, beside the first builder. */
  onBase?: Job;
  /** What gives way as soon as a gate is needed. */
  readonly idle = new Set<Job>();
  /** How many gates, proofs and formatters are running or about to. */
  needed = 0;

  /** Ends what is under way for a track's tree. */
  async stop(track: string): Promise<void> {
    await Promise.all([this.settling.get(track)?.job.stop(), this.tryingHunks.get(track)?.stop()]);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...[...this.settling.keys()].map((track) => this.stop(track)), this.onBase?.stop()]);
  }
}
