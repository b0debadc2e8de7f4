import { ForgeError } from '../../forge/errors.js';
import { Blocked } from '../../git/checkout.js';
import { GitError } from '../../git/git.js';
import type { Run } from '../run.js';
import { openSite, type Site } from './site.js';

/** One sign-in serves a stretch of work, or a time of rest. Each of those has a signal, which ends its requests. */
const sites = new WeakMap<AbortSignal, Site>();

/** Does work on the run's forge. Whatever goes wrong there becomes an obstacle, which says if waiting can help. */
export async function onForge<Result>(run: Run, work: (site: Site) => Promise<Result>): Promise<Result> {
  const { repository, state, signal } = run;
  try {
    const site = sites.get(signal) ?? (await openSite(repository, state.origin.branch, state, signal));
    sites.set(signal, site);
    return await work(site).catch(async (error: unknown) => {
      // Git does not say whether the server is down or has refused, so the API is asked.
      if (error instanceof GitError) await site.forge.parent();
      throw error;
    });
  } catch (error) {
    sites.delete(signal);
    if (!(error instanceof ForgeError || error instanceof GitError)) throw error;
    const isPassing = error instanceof ForgeError && error.isPassing;
    throw Object.assign(new Blocked(isPassing ? 'FORGE_DOWN' : 'FORGE_REFUSED', error.message), { cause: error });
  }
}
