// On Windows, a virus scanner or an indexer opens each new file for a moment, and until then nobody can move or remove it.
import { rmSync } from 'node:fs';
import { codeOf } from '../model/errors.js';
import { platform } from '../process/platform.js';

const PAUSES_MS = [5, 10, 25, 50, 100, 200, 400, 800, 1600];

/** Tries a change to a file again for a few seconds, while another program has the file open. */
export function whenFree<Result>(change: () => Result, passingErrors = platform.passingFileErrors): Result {
  for (const pause of PAUSES_MS) {
    try {
      return change();
    } catch (error) {
      if (!passingErrors.includes(String(codeOf(error)))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return change();
}

/** Removes a file, a link or a whole folder, if it is there. */
export const removePath = (path: string): void => whenFree(() => rmSync(path, { recursive: true, force: true }));
