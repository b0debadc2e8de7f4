import { identifiedByClock } from './by-clock.js';
import type { Platform, RunProgram } from './contract.js';
import { send } from './signals.js';

export const macos = (run: RunProgram): Platform => ({
  name: 'macos',
  hasProcessGroups: true,
  nullDevice: '/dev/null',
  ...identifiedByClock((pid) => Date.parse(run('/bin/ps', ['-o', 'lstart=', '-p', String(pid)])?.trim() ?? '')),
  signalTree: (pid, signal) => send(-pid, signal),
  listProcesses: () => new Set(),
  // -E shows each process's environment after its command.
  findLeftovers: ({ mark }) =>
    (run('/bin/ps', ['-xEww', '-o', 'pid=,command=']) ?? '')
      .split('\n')
      .filter((line) => line.includes(mark))
      .map((line) => Number.parseInt(line, 10)),
  shellFor: () => true,
  keepAwake: ['/usr/bin/caffeinate', '-i', '/bin/cat'],
  cloneFolder: ['/bin/cp', '-cRP'],
  passingFileErrors: [],
});
