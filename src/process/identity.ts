// A process id alone proves nothing after a crash or a restart, since ids are used again.
import { platform } from './platform.js';

/** Names a process that is running now, in a form fit for a file name. */
export const identify = (pid: number): string => `${pid}-${platform.birthMark(pid)}`;

export const pidOf = (identity: string): number => Number.parseInt(identity, 10);

export const isAlive = (identity: string): boolean => platform.isRunning(pidOf(identity), identity.split('-')[1] ?? '');
