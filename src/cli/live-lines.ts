// The lines at the bottom of a terminal that say what is going on now.
import type { createLogUpdate } from 'log-update';

const REDRAW_MS = 100;

export class LiveLines {
  #draw?: ReturnType<typeof createLogUpdate>;
  readonly #timer: NodeJS.Timeout;

  /** `lines` gets the number of the frame, and gives none while something else has the terminal. */
  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly lines: (frame: number) => string[],
  ) {
    this.#timer = setInterval(() => this.#redraw(), REDRAW_MS).unref();
    // The library takes a while to load, so that waits until the run is under way.
    setTimeout(() => void this.#load(), REDRAW_MS).unref();
  }

  erase(): void {
    this.#draw?.clear();
  }

  close(): void {
    clearInterval(this.#timer);
    this.erase();
  }

  async #load(): Promise<void> {
    const { createLogUpdate } = await import('log-update');
    this.#draw = createLogUpdate(this.stream, { showCursor: true });
  }

  #redraw(): void {
    const lines = this.lines(Math.floor(Date.now() / REDRAW_MS));
    if (lines.length > 0) this.#draw?.(lines.join('\n'));
    else this.erase();
  }
}
