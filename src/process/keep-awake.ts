// People leave runs on laptops, which should stay awake while a run works.
import { homedir } from 'node:os';
import { startChild, type Child } from './child.js';
import { platform } from './platform.js';

/** No machine falls asleep sooner, and a short run need not pay for another process. */
const KEEP_AWAKE_AFTER_MS = 20_000;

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
