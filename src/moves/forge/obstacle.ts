import { ForgeError } from '../../forge/errors.js';
import { Blocked } from '../../git/checkout.js';
import { GitError } from '../../git/git.js';
import type { Run } from '../run.js';
import { siteOf, type Site } from './site.js';

/** Does work on the run's forge. Whatever goes wrong there becomes an obstacle, which says if waiting can help. */
export async function onForge<Result>(run: Run, work: (site: Site) => Promise<Result>): Promise<Result> {
  try {
    const site = await siteOf(run);
    return await work(site).catch(async (error: unknown) => {
      // Git does not say whether the server is down or has refused, so the API is asked.
      if (error instanceof GitError) await site.forge.parent();
      throw error;
    });
  } catch (error) {
    run.shared.site = undefined;
    if (!(error instanceof ForgeError || error instanceof GitError)) throw error;
    const isPassing = error instanceof ForgeError && error.isPassing;
    throw Object.assign(new Blocked(isPassing ? 'FORGE_DOWN' : 'FORGE_REFUSED', error.message), { cause: error });
  }
}
