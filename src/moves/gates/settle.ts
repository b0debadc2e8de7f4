// The work on a track's gates that goes on beside its agents.
import { baseTrial, nextGateWork } from '../../model/gate-work.js';
import { gateBaseOf, gatesOf } from '../../model/gates.js';
import { headOf, type Track } from '../../model/state.js';
import type { Run } from '../run.js';
import { examine } from './examine.js';
import { tryHunks } from './hunks.js';
import { Job } from './jobs.js';
import { runGates } from './run-gates.js';
import { startIdle, warmGate } from './workplace.js';

/** Starts on the gates of the track's newest tree, unless that is under way. */
export function settleGates(run: Run, track: Track): Job {
  const { gateJobs } = run.shared;
  const version = headOf(track);
  const known = gateJobs.settling.get(track.id);
  if (known?.tree === version.tree && !known.job.isOver) return known.job;

  const outdated = gateJobs.stop(track.id);
  const job = new Job(run.signal, async (signal) => {
    await outdated;
    while (headOf(track).tree === version.tree) {
      signal.throwIfAborted();
      const work = nextGateWork(run.state, track);
      if (!work) {
        gateJobs.tryingHunks.set(track.id, tryHunks(run, track, signal));
        return;
      }
      if (work.on === 'tests') await examine(run, track, signal);
      else {
        const at = work.on === 'base' ? gateBaseOf(run.state) : version;
        await runGates(run, { ...work.trial, track: track.id, version: at, purpose: work.on, signal });
      }
    }
  });
  gateJobs.settling.set(track.id, { tree: version.tree, job });
  return job;
}

/** While the first builder works, the gates run on the base. Those that a flag gave do only when that is needed. */
export function getAhead(run: Run, track: Track): void {
  const { gateJobs } = run.shared;
  const warm = warmGate(run, track);
  const ownGates = gatesOf(run.state, track).filter(({ source }) => source !== 'flag');
  if (ownGates.length === 0 || gateJobs.needed > 0) return;
  gateJobs.onBase ??= startIdle(run, run.signal, async (signal) => {
    await warm;
    const trial = baseTrial(run.state, track, ownGates);
    await runGates(run, {
      ...trial,
      track: track.id,
      version: gateBaseOf(run.state),
      purpose: 'base',
      signal,
      idle: true,
    });
  });
}
