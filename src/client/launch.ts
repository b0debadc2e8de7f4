import { editorSignIn } from '../process/editor-sign-in.js';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startDetached } from '../process/spawn.js';
import { runFiles } from '../store/paths.js';
import { QUEUE } from '../store/queue.js';
import { lastingCopyOf, lastingNode } from './installation.js';

/** Starts a worker for a run, or the queue's process. One that finds another at work there leaves at once. */
export type Launcher = (commonDir: string, id: string) => void;

/** A worker that outlives whoever started it, and an update of this installation. */
export function detachedWorker(script: string): Launcher {
  return (commonDir, id) => {
    const { folder } = runFiles(commonDir, id);
    mkdirSync(folder, { recursive: true });
    // In a desktop editor this program is Electron, which the variable makes act as Node.
    const env = { ...process.env, ...editorSignIn, ELECTRON_RUN_AS_NODE: '1' };
    const command = [
      lastingNode(),
      lastingCopyOf(id === QUEUE ? join(dirname(script), 'queue.js') : script),
      commonDir,
      id,
    ] as const;
    startDetached(command, { cwd: folder, env, log: join(folder, 'worker.log') });
  };
}
