// People leave runs on laptops: the machine should stay awake, and time that it sleeps all the same must not count.
import { homedir } from 'node:os';
import { startChild, type Child } from './child.js';
import { platform } from './platform.js';

const TICK_MS = 1000;
/** No machine falls asleep sooner, and a short run need not pay for another process. */
const KEEP_AWAKE_AFTER_MS = 20_000;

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

/** Keeps the machine awake during the work, where it lets us. The helper also ends if this process dies. */
export async function keepingAwake<Result>(work: () => Promise<Result>, helper = platform.keepAwake): Promise<Result> {
  let child: Child | undefined;
  const timer = setTimeout(() => (child = startChild({ command: helper, cwd: homedir() })), KEEP_AWAKE_AFTER_MS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    child?.end();
    await child?.exit;
  }
}
