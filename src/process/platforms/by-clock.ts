// Where asking for a process's start costs another process, its birth mark is the time at which it was seen running.
import type { Platform } from './contract.js';
import { exists } from './signals.js';

const CLOCK_SLACK_MS = 2000;

/** `startOf` gives a time in milliseconds since 1970, or NaN if the system does not say. */
export function identifiedByClock(startOf: (pid: number) => number): Pick<Platform, 'birthMark' | 'isRunning'> {
  const confirmed = new Set<string>();

  function isRunning(pid: number, birthMark: string): boolean {
    if (!exists(pid)) return false;
    const identity = `${pid}-${birthMark}`;
    if (confirmed.has(identity)) return true;
    const start = pid === process.pid ? Date.now() - process.uptime() * 1000 : startOf(pid);
    // In doubt it runs: two workers on one run would do more harm than none.
    if (Number.isNaN(start)) return exists(pid);
    if (start > Number(birthMark) + CLOCK_SLACK_MS) return false;
    confirmed.add(identity);
    return true;
  }

  return { birthMark: () => String(Date.now()), isRunning };
}
