// A change that waits for the user is offered as a pull request if its repository is on a forge.
import { ForgeError } from '../../forge/errors.js';
import type { Run } from '../run.js';
import { forgeRemotesOf } from './remotes.js';
import { openSite } from './site.js';

/** The user is waiting for the verdict, and loses little if the forge is slow to answer. */
const PATIENCE_MS = 3000;

export async function noteForge(run: Run): Promise<void> {
  const { repository, state } = run;
  const { branch } = state.origin;
  if (state.forge || branch === undefined || state.job.workflow === 'review') return;
  try {
    await forgeRemotesOf(repository, branch, state.settings.forge);
  } catch (error) {
    if (error instanceof ForgeError) return;
    throw error;
  }
  // The editor has settings of its own, and buttons to put in order. No other run uses a token unless it is asked to.
  const isInEditor = state.frontEnd.preferences !== undefined;
  run.record({ type: 'forge-found', isProtected: isInEditor && (await isProtected(run, branch).catch(() => false)) });
}

async function isProtected({ repository, state }: Run, branch: string): Promise<boolean> {
  const { forge } = await openSite(repository, branch, state, AbortSignal.timeout(PATIENCE_MS));
  return (await forge.branch(branch))?.isProtected ?? false;
}
