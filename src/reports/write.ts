import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { FileChange } from '../model/change.js';
import { outcomeOf } from '../model/life.js';
import { safeName, splitRunId } from '../model/names.js';
import { reasonOf } from '../model/outcome.js';
import type { Gate } from '../model/settings.js';
import { MAIN, type Call, type RunState, type Track } from '../model/state.js';
import { summarize } from '../model/summary.js';
import { namesIn, readCache, replaceFile } from '../store/files.js';
import { VERSION } from '../store/version.js';
import { finalOf } from './final.js';
import { appendIssue, makeReportsFolder } from './folder.js';
import { renderMarkdown } from './markdown.js';
import { masked } from './masked.js';
import { renderHtml } from './html.js';
import { renderSarif } from './sarif.js';

const OURS = /^(\d\d_\w+\.(json|txt)|final\.(json|md)|report\.(html|sarif)|steps)$/;
const ownerSchema = z.object({ id: z.string(), createdAt: z.number() });

const json = (data: unknown): string => `${JSON.stringify(data, undefined, 2)}\n`;

/** Replaces the feature's reports, unless a newer run has. While the run goes on, there is no final report. */
export async function writeReports(unmasked: RunState, changes: () => Promise<FileChange[]>): Promise<void> {
  const state = masked(unmasked);
  const { settings } = state;
  const outcome = outcomeOf(state);
  const files = new Map([['00_spec.txt', taskOf(state)], ...state.tracks.flatMap((track) => filesOf(state, track))]);
  if (outcome) files.set('final.md', renderMarkdown(state));
  if (outcome && settings.html) files.set('report.html', renderHtml(state, masked(await changes(), unmasked)));
  if (outcome && settings.sarif) files.set('report.sarif', renderSarif(state, VERSION));

  const folder = makeReportsFolder(unmasked);
  const owner = readCache(join(folder, 'state.json'), ownerSchema);
  if (owner && owner.createdAt > state.createdAt && splitRunId(owner.id)?.number !== splitRunId(state.id)?.number)
    return;
  replaceFile(
    join(folder, 'state.json'),
    json({
      ...summarize(state),
      outcome: outcome && { ...outcome, reason: reasonOf(outcome) },
      origin: state.origin,
      steps: state.steps,
    }),
  );
  for (const name of namesIn(folder)) if (OURS.test(name)) rmSync(join(folder, name), { recursive: true, force: true });
  for (const [name, content] of files) {
    if (name.includes('/')) mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  if (outcome) replaceFile(join(folder, 'final.json'), json(finalOf(state)));
}

function taskOf({ job }: RunState): string {
  if (job.workflow === 'review') return job.plan ?? job.description;
  return job.workflow === 'steps' ? job.plan : 'spec' in job ? job.spec : (job.brief ?? '');
}

function filesOf(state: RunState, track: Track): [string, string][] {
  const files = new Map<string, unknown>();
  const gates = (kind: Gate['kind']) =>
    state.gateRuns.filter((gate) => gate.track === track.id && gate.kind === kind && gate.passed !== undefined);
  for (const [file, kind] of [
    ['01_build_gate', 'build'],
    ['06_test_gate', 'test'],
  ] as const) {
    const runs = gates(kind);
    if (runs.length > 0) files.set(file, { ...runs.at(-1), earlier: runs.slice(0, -1) });
  }
  const remarksAt = (seq: number) =>
    track.findings.flatMap(({ thread }) => thread.filter((remark) => remark.seq === seq));
  const built = track.revisions.find(({ kind }) => kind === 'build');
  const builder = state.calls.findLast(
    (call) => call.track === track.id && call.round === 0 && /builder|writer/.test(call.role),
  );
  if (built ?? builder?.endedAt)
    files.set('01_build', { ...built, agent: builder?.agent, failure: builder?.failure, usage: builder?.usage });
  for (const round of new Set(track.revisions.filter(({ kind }) => kind === 'fix').map((it) => it.round))) {
    const commits = track.revisions.filter((it) => it.kind === 'fix' && it.round === round);
    files.set(`03_fix_${round}`, { round, commits, responses: commits.flatMap(({ seq }) => remarksAt(seq)) });
  }
  for (const [index, review] of track.reviews.entries()) {
    const name =
      review.role === 'judge'
        ? '05_arbiter'
        : review.role === 'critic' || index + review.round === 0
          ? '02_review'
          : `04_verdict_${review.round}`;
    const verdict = review.approved ? 'APPROVE' : review.role === 'critic' ? 'REQUEST_CHANGES' : 'REJECT';
    const findings = track.findings.filter(({ seq }) => seq === review.seq).map(({ thread, ...finding }) => finding);
    files.set(name, { verdict, ...review, findings, results: remarksAt(review.seq) });
  }
  const folder = track.id === MAIN ? '' : `steps/${safeName(track.id)}/`;
  return [...files].map(([name, data]) => [`${folder}${name}.json`, json(data)]);
}

export function reportFailedCall(state: RunState, { role, agent, failure = '', at }: Call, log: string): void {
  const text = `## ${new Date(at).toISOString()} ${state.id}: ${role} (${agent})\n\n${failure.replace(/^/gm, '    ')}\n\nLog: ${log}\n\n`;
  appendIssue(state, masked(text, state));
}
