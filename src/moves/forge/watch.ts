// Between stretches of work, a watched pull request is looked at now and then.
import { ForgeError } from '../../forge/errors.js';
import { Blocked } from '../../git/checkout.js';
import { obstacleOf } from '../../model/life.js';
import type { Run } from '../run.js';
import { onForge } from './obstacle.js';
import { isNewTo, lookAtPullRequest } from './take-in.js';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

/** Looks often just after the run has done something, and once a minute when all is quiet. */
export class Watch {
  #pause = FIRST_PAUSE_MS;
  #nextLook = Date.now() + FIRST_PAUSE_MS;

  constructor(readonly run: Run) {}

  /** True if it is time for a look, and that finds work for the run. */
  async findsWork(): Promise<boolean> {
    if (Date.now() < this.#nextLook) return false;
    const { run } = this;
    this.#pause = Math.min(this.#pause * 1.5, LONGEST_PAUSE_MS);
    try {
      const { unanswered } = await onForge(run, (site) => lookAtPullRequest(run, site));
      const hasNews = unanswered.some((feedback) => isNewTo(run.state, feedback));
      if (hasNews) this.#pause = FIRST_PAUSE_MS;
      return hasNews || obstacleOf(run.state) !== undefined;
    } catch (error) {
      if (run.signal.aborted) return false;
      if (!(error instanceof Blocked)) throw error;
      const { code, message, cause } = error;
      if (code !== 'FORGE_DOWN') run.record({ type: 'landing-failed', obstacle: { code, message } });
      if (cause instanceof ForgeError && cause.retryAt) this.#pause = Math.max(this.#pause, cause.retryAt - Date.now());
      return false;
    } finally {
      this.#nextLook = Date.now() + this.#pause;
    }
  }
}

export function endWatch(run: Run): void {
  const { flags, frontEnd, settings, job } = run.state;
  const off = { watch: false };
  run.record({ type: 'configured', flags: { ...flags, ...off }, settings: { ...settings, ...off }, frontEnd, job });
}
