// Takes each hunk of source out in turn, to see whether any test notices. It uses only the time in which agents think.
import { setTimeout as sleep } from 'node:timers/promises';
import { subsetOf } from '../../git/subset.js';
import { examinationOf, untriedIn, type Examination, type Hunk } from '../../model/examination.js';
import type { Track } from '../../model/state.js';
import { hunkCountOf } from '../../project/test-change.js';
import type { Run } from '../run.js';
import { passingTests, testsLost } from './experiment.js';
import { Job } from './jobs.js';
import { startIdle, turnsOf } from './workplace.js';

const PAUSE_MS = 50;

export function tryHunks(run: Run, track: Track, outer: AbortSignal): Job {
  return new Job(outer, async (signal) => {
    const examination = examinationOf(track);
    if (!examination) return;
    for (const hunk of untriedIn(examination)) {
      // A try that had to give way is made again. One that could not be made leaves its hunk untried.
      let attempt: Job;
      do {
        await spareTime(run, signal);
        attempt = startIdle(run, signal, (idle) => tryHunk(run, track, examination, hunk, idle));
        await attempt.done;
      } while (attempt.wasStopped && hunk.noticed === undefined);
    }
  });
}

async function spareTime(run: Run, signal: AbortSignal): Promise<void> {
  const { gateJobs } = run.shared;
  const isThinking = () => run.state.calls.some(({ endedAt }) => endedAt === undefined);
  do await sleep(PAUSE_MS, undefined, { signal });
  while (!isThinking() || gateJobs.needed > 0 || gateJobs.idle.size > 0 || turnsOf(run).areInUse);
}

async function tryHunk(run: Run, track: Track, examination: Examination, hunk: Hunk, signal: AbortSignal) {
  const tree = await treeWithout(run, track, examination.tree, hunk);
  const isNoticedBy = async (only?: string[]) => {
    for (const suite of passingTests(run, track, only)) {
      if ((await testsLost(run, track, suite, { tree, only, signal, idle: true })).length > 0) return true;
    }
    return false;
  };
  // The change's own tests are the likeliest to notice, and the quickest to run.
  const noticed = (await isNoticedBy(examination.testFiles)) || (await isNoticedBy());
  signal.throwIfAborted();
  run.record({ type: 'hunk-tried', track: track.id, tree: examination.tree, hunk: { ...hunk, noticed } });
}

async function treeWithout(run: Run, track: Track, tree: string, { file, index }: Hunk): Promise<string> {
  const selection = (await run.diff(track.base, { tree })).map((change) => {
    const others = [...Array(hunkCountOf(change)).keys()].filter((other) => other !== index);
    return { path: change.path, hunks: change.path === file ? others : undefined };
  });
  return subsetOf(run.repository, track.base.tree, tree, selection);
}
