// People leave runs on laptops, and time that the machine sleeps must not count.

const TICK_MS = 1000;

/** A time-out that stands still while the machine sleeps. Node's own timers go on counting on macOS and Windows. */
export class AwakeTimer {
  #left = 0;
  #tick?: NodeJS.Timeout;

  constructor(
    private readonly ms: number,
    private readonly onTimeout: () => void,
  ) {
    this.restart();
  }

  restart(): void {
    this.cancel();
    this.#left = this.ms;
    this.#countDown();
  }

  cancel(): void {
    clearTimeout(this.#tick);
  }

  /** A sleep, however long, costs one tick. */
  #countDown(): void {
    const step = Math.min(this.#left, TICK_MS);
    this.#left -= step;
    this.#tick = setTimeout(() => (this.#left > 0 ? this.#countDown() : this.onTimeout()), step);
  }
}
