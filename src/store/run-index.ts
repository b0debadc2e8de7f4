// Summaries of finished runs, so that a list need not replay every journal. The index can always be rebuilt.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../model/errors.js';
import { outcome } from '../model/outcome.js';
import { statusOf } from '../model/status.js';
import { summarize, summarySchema, type RunSummary } from '../model/summary.js';
import type { RunState } from '../model/state.js';
import { namesIn, readCache, replaceFile } from './files.js';
import { isLocked } from './lock.js';
import { journalFolder, runFiles, runIdOf, storeFolder } from './paths.js';

const indexSchema = z.array(z.object({ bytes: z.number(), summary: summarySchema }));

export const runIds = (commonDir: string): string[] =>
  namesIn(journalFolder(commonDir)).flatMap((name) => runIdOf(name) ?? []);

/** Newest first. */
export function listRuns(commonDir: string, read: (id: string) => RunState): RunSummary[] {
  const file = join(storeFolder(commonDir), 'index.json');
  const indexed = new Map(readCache(file, indexSchema)?.map((entry) => [entry.summary.id, entry]));
  const folder = journalFolder(commonDir);
  const entries = namesIn(folder).flatMap((name) => {
    const id = runIdOf(name);
    const bytes = statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.size;
    if (id === undefined || !bytes) return [];
    const entry = indexed.get(id);
    return entry?.bytes === bytes ? entry : { bytes, summary: summaryOf(commonDir, id, read) };
  });
  const finished = entries.filter(({ summary }) => !['running', 'interrupted', 'unreadable'].includes(summary.status));
  if (finished.some((entry) => entry !== indexed.get(entry.summary.id))) {
    try {
      replaceFile(file, JSON.stringify(finished));
    } catch {
      // A full or read-only disk only makes the next list slower.
    }
  }
  return entries.map(({ summary }) => summary).sort((a, b) => b.createdAt - a.createdAt);
}

/** How long a worker may take from being launched to holding its run's lock. */
const LAUNCH_MS = 5000;

export function summaryOf(commonDir: string, id: string, read: (id: string) => RunState): RunSummary {
  try {
    // The lock is looked at first: a worker that ends in between has written its verdict by then.
    const owned = isLocked(runFiles(commonDir, id).lock);
    const state = read(id);
    const launching = state.starts === 0 && Date.now() - state.createdAt < LAUNCH_MS;
    const isInterrupted = statusOf(state) === 'running' && !owned && !launching;
    return summarize(state, isInterrupted ? 'interrupted' : statusOf(state));
  } catch (error) {
    return {
      id,
      title: id,
      checkout: '',
      offered: [],
      workflow: '',
      status: 'unreadable',
      phase: '',
      round: 0,
      openFindings: 0,
      openQuestions: 0,
      createdAt: 0,
      startedAt: 0,
      earlierMs: 0,
      endedAt: 0,
      outcome: outcome('ERROR', 'UNREADABLE', messageOf(error)),
    };
  }
}
