import { posix } from 'node:path';
import { isEnvFile, leftoverOf } from './leftovers.js';

const MOST_OFFERED = 10;

/** What programs write, and no test reads. */
const OUTPUT =
  /(^|\/)(dist|build|out|target|coverage|tmp|logs?|venv|\.idea|\.vscode|\.claude)\/$|\.(log|tgz|vsix|bak)$/;

/**
 * Of a checkout's ignored files and folders, those that a gate may be missing, as globs. `clues` is what the gate says:
 * if that names some of them, the others are left out.
 */
export function ignoredFilesOf(ignored: readonly string[], copied: readonly string[], clues: string): string[] {
  const nothing = () => false;
  const isLeftover = (path: string) =>
    leftoverOf(`${path}${path.endsWith('/') ? '_' : ''}`, { isTracked: nothing, exists: nothing });
  const globOf = (path: string) => path.replace(/[*?[\]{}()!]/g, '\\$&').replace(/\/$/, '/**');
  const candidates = ignored.filter(
    (path) =>
      (isEnvFile(posix.basename(path)) || !(OUTPUT.test(path) || isLeftover(path))) && !copied.includes(globOf(path)),
  );
  const named = candidates.filter((path) => clues.includes(posix.basename(path)));
  return (named.length > 0 ? named : candidates).slice(0, MOST_OFFERED).map(globOf);
}
