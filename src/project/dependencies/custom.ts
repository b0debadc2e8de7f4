import { join, posix } from 'node:path';
import { digest } from '../../store/hash.js';
import { isLockfile } from '../generated.js';
import { isPythonManifest } from '../python.js';
import { signatureOf, textOf } from './disk.js';
import { type Site, type Supply, untrackedIn } from './site.js';
import { VENV } from './venv.js';

const isManifest = (path: string): boolean =>
  isLockfile(path) ||
  isPythonManifest(posix.basename(path)) ||
  /(^|\/)(package\.json|Cargo\.toml|go\.mod|Gemfile|composer\.json|pom\.xml|Makefile)$/.test(path);

const HOLDS_DEPENDENCIES =
  /(^|\/)(node_modules|\.?venv|vendor|\.bundle|\.yarn|\.pnp\.\w+(\.mjs)?|[^/]*\.egg-info)(\/|$)/;

/**
 * The user's own set-up command. It runs again when a manifest or a file that it names changes, or its work is gone.
 * If it makes more than dependencies, it runs for each tree.
 */
export async function customSupply(site: Site, line: string): Promise<Supply> {
  const { worktree, files, run } = site;
  const deciding = (await files()).filter((path) => isManifest(path) || line.includes(path));
  return {
    name: 'custom',
    inputs: [line, deciding.map((path) => [path, digest(textOf(join(worktree, path)) ?? '')])],
    look: () => ['node_modules', VENV].map((folder) => signatureOf(join(worktree, folder))),
    provide: async (others) => {
      await run(line);
      const all = await untrackedIn(site, others);
      const isDependency = (path: string) => HOLDS_DEPENDENCIES.test(path) || isLockfile(path);
      return { made: all.filter(isDependency), built: all.filter((path) => !isDependency(path)) };
    },
  };
}
