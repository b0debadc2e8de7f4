// Films a window, and saves the film as a GIF.
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from 'fast-png';
import { encode } from 'modern-gif';
import type { Page } from 'playwright-core';

const FRAME_MS = 700;

export class Recorder {
  readonly #frames: { png: Buffer; delay: number }[] = [];

  constructor(private readonly page: Page) {}

  /** Shows the window as it is now, for this long. */
  async hold(delay: number): Promise<void> {
    const png = await this.page.screenshot();
    const last = this.#frames.at(-1);
    if (last?.png.equals(png)) last.delay = Math.max(delay, last.delay);
    else this.#frames.push({ png, delay });
  }

  /** Films until `end` settles. */
  async film(end: Promise<unknown>): Promise<void> {
    const ended = end.then(() => true);
    do await this.hold(FRAME_MS);
    while (!(await Promise.race([ended, sleep(FRAME_MS, false)])));
  }

  async save(file: string): Promise<void> {
    const images = this.#frames.map(({ png, delay }) => ({ ...decode(png), delay }));
    const frames = images.map(({ data, channels, delay }) => ({ data: withAlpha(data, channels), delay }));
    const { width, height } = images[0] ?? { width: 0, height: 0 };
    await writeFile(file, Buffer.from(await encode({ width, height, frames, maxColors: 127 })));
  }
}

function withAlpha(pixels: ArrayLike<number>, channels: number): Uint8ClampedArray<ArrayBuffer> {
  return Uint8ClampedArray.from({ length: (pixels.length / channels) * 4 }, (_, index) =>
    index % 4 === 3 ? 255 : (pixels[Math.floor(index / 4) * channels + (index % 4)] ?? 0),
  );
}
