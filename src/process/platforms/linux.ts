import { readdirSync, readFileSync } from 'node:fs';
import type { Platform } from './contract.js';
import { send } from './signals.js';

let bootId: string | undefined;

/** The boot and the clock tick at which the process began; neither moves when a laptop sleeps. */
function birthOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    bootId ??= readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8);
    return state === 'Z' ? undefined : `${bootId}${fields[18] ?? ''}`;
  } catch {
    return undefined;
  }
}

function environmentOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1');
  } catch {
    return ''; // it has ended, or is another user's
  }
}

export const linux: Platform = {
  name: 'linux',
  hasProcessGroups: true,
  nullDevice: '/dev/null',
  birthMark: (pid) => birthOf(pid) ?? '',
  isRunning: (pid, birthMark) => birthOf(pid) === birthMark,
  signalTree: (pid, signal) => send(-pid, signal),
  listProcesses: () => new Set(readdirSync('/proc')),
  findLeftovers: ({ mark }, older) =>
    readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name) && !older.has(name) && environmentOf(name).includes(mark))
      .map(Number),
  shellFor: () => true,
  keepAwake: ['systemd-inhibit', '--what=idle:sleep', '--who=Adversarial Loop', '--why=A run is working', 'cat'],
  passingFileErrors: [],
};
