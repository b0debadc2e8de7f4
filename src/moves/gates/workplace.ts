// Where and when a gate runs: a worktree that holds the commit, and a turn.
import { join } from 'node:path';
import type { Worktree } from '../../git/worktree.js';
import { gatesOf, gateWidthOf } from '../../model/gates.js';
import type { CodeVersion } from '../../model/job.js';
import { headOf, type Track } from '../../model/state.js';
import type { Run } from '../run.js';
import { setUp } from '../set-up.js';
import { Job } from './jobs.js';
import { Turns } from './turns.js';

const WATCH_MS = 100;

export interface Visit {
  track: string;
  version: CodeVersion;
  signal: AbortSignal;
  /** It only uses spare time. */
  idle?: boolean;
  alone?: boolean;
  /** For the user's own hooks, which run outside the sandbox. */
  unconfined?: boolean;
}

/** `setUpFailure` is the installer's output, if this commit's dependencies could not be installed. */
type Work<Result> = (worktree: Worktree, setUpFailure: string | undefined) => Result | Promise<Result>;

export const turnsOf = (run: Run): Turns => new Turns(join(run.pool.folder, 'turns'));

export async function withGateWorktree<Result>(
  run: Run,
  { track, version, idle, unconfined }: Omit<Visit, 'signal'>,
  work: Work<Result>,
): Promise<Result> {
  const { gateJobs, queues, warmUps } = run.shared;
  const visit = async () => {
    // One that is being prepared is ready sooner than a new one.
    await warmUps.peek(track);
    return run.pool.with('gate', track, async (worktree) =>
      work(worktree, await setUp(run, worktree, version, { dependencies: true, confined: !unconfined })),
    );
  };
  if (idle) return visit();
  await gateJobs.onBase?.moment();
  gateJobs.needed++;
  try {
    await Promise.all([...gateJobs.idle].map((job) => job.stop()));
    return await queues.gates(visit);
  } finally {
    gateJobs.needed--;
  }
}

/** Where the number of gates at once is limited for their own sake, that holds across the repository's runs. */
export function inTurn<Result>(run: Run, visit: Visit, work: Work<Result>): Promise<Result> {
  const { settings } = run.state;
  const isLimited =
    settings.gateConcurrency !== undefined || settings.gates.some(({ source }) => source === 'detected');
  const turn = { ...visit, width: isLimited ? gateWidthOf(settings) : undefined };
  return withGateWorktree(run, visit, (worktree, setUpFailure) =>
    turnsOf(run).with(turn, async () => {
      visit.signal.throwIfAborted();
      return work(worktree, setUpFailure);
    }),
  );
}

/** Starts work that stops as soon as this run or another needs a gate. Its errors show again when it is needed. */
export function startIdle(run: Run, outer: AbortSignal, work: (signal: AbortSignal) => Promise<unknown>): Job {
  const { idle } = run.shared.gateJobs;
  const job = new Job(outer, (signal) => work(signal).then(ignore, ignore));
  const watch = setInterval(() => turnsOf(run).areWanted && void job.stop(), WATCH_MS);
  idle.add(job);
  void job.done.finally(() => {
    clearInterval(watch);
    idle.delete(job);
  });
  return job;
}

const ignore = () => undefined;

/** Prepares a gate's worktree while an agent thinks. A failure shows again when the gate needs it. */
export function warmGate(run: Run, track: Track): Promise<void> {
  if (gatesOf(run.state, track).length === 0) return Promise.resolve();
  const warm = () =>
    run.pool.with('gate', track.id, (it) => setUp(run, it, headOf(track), { dependencies: true, confined: true }));
  return run.shared.warmUps.get(track.id, () => run.shared.queues.warmUps(warm).then(ignore, ignore));
}
