// Ending a child with all that it started. Its process group holds most of that; what left the group
// (a daemon, a server) is found by a mark that it inherited in its environment.
import { platform } from './platform.js';
import type { Leftovers } from './platforms/contract.js';
import { send } from './platforms/signals.js';

export const MARK_VARIABLE = 'ADVERSARIAL_PROCESS';

export const signalGroup = platform.signalTree;

/** Call it just before a child starts. Gives the function that ends what the child has left running, once it has exited. */
export function watchForLeftovers(mark: string, runsProjectCode: boolean): (pid: number) => void {
  // Processes that exist before a child does cannot be its own, and need not be looked at afterwards.
  const older = platform.listProcesses();
  const startedAt = Date.now();
  return (pid) => {
    if (platform.hasProcessGroups) signalGroup(pid, 'SIGKILL');
    // Going by parents costs a second on Windows, which a short question to a program is not worth.
    killMarked(mark, runsProjectCode ? { pid, startedAt, exitedAt: Date.now() } : undefined, older);
  };
}

export function killMarked(mark: string, child?: Leftovers['child'], older: ReadonlySet<string> = new Set()): void {
  const killed = new Set<number>();
  // A process may fork between being seen and being killed, so look until nothing new shows.
  for (let before = -1; killed.size > before;) {
    before = killed.size;
    for (const pid of platform.findLeftovers({ mark: `${MARK_VARIABLE}=${mark}`, child }, older)) {
      killed.add(pid);
      send(pid, 'SIGKILL');
    }
  }
}
