import { AwakeTimer } from './awake.js';
import { signalGroup } from './tree.js';

/** Time to remove its locks, once it is asked to end. */
const GRACE_MS = 2000;

/** Ends a process group when the time is up or the signal comes, until the limit is lifted. */
export function limitTo(pid: number | undefined, timeoutMs: number, signal: AbortSignal | undefined) {
  let force: NodeJS.Timeout | undefined;
  const end = () => {
    if (pid === undefined || force) return;
    signalGroup(pid, 'SIGTERM');
    force = setTimeout(signalGroup, GRACE_MS, pid, 'SIGKILL');
  };
  const timer = new AwakeTimer(timeoutMs, () => {
    limit.timedOut = true;
    end();
  });
  signal?.addEventListener('abort', end);
  const lift = () => {
    timer.cancel();
    signal?.removeEventListener('abort', end);
    clearTimeout(force);
    if (pid !== undefined && force) signalGroup(pid, 'SIGKILL');
  };
  const limit = { timedOut: false, lift };
  return limit;
}
