// Where a finding is shown: in the user's own file when that holds the work, else in the run's newest commit.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { locate } from '../../client/changes.js';
import type { Finding } from '../../model/finding.js';
import { hasLanded, headOf, type RunState, type Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import type { RunRef } from '../run-actions.js';
import { revisionUri } from './revision-uri.js';

export interface Place {
  finding: Finding;
  uri: vscode.Uri;
  line: number;
}

export function isInUserFiles(state: RunState, track: Track): boolean {
  const isRange = state.job.workflow === 'review' && state.job.target === 'range';
  return hasLanded(state) || (!isRange && traitsOf(track).isUsersWork && track.revisions.length === 1);
}

/** Nothing, if the file is not there. The path may come from an agent. */
export function userFile({ origin }: RunState, path: string): vscode.Uri | undefined {
  const file = join(origin.checkout, path);
  return !path.split(/[/\\]/).includes('..') && existsSync(file) ? vscode.Uri.file(file) : undefined;
}

/** With `commit`, the places in that commit. A finding that names no file has none. */
export async function placesOf(run: RunRef, track: Track, findings: Finding[], commit?: string): Promise<Place[]> {
  const filed = findings.filter(({ file }) => file !== undefined);
  if (filed.length === 0) return [];
  const state = run.runs.read(run.id);
  if (commit === undefined && isInUserFiles(state, track)) {
    const own = await placed(filed, locate(run.runs, filed), (path) => userFile(state, path));
    const found = new Set(own.map(({ finding }) => finding));
    const rest = filed.filter((finding) => !found.has(finding));
    return [...own, ...(await placesOf(run, track, rest, headOf(track).commit))];
  }
  const revision = { run, track: track.id, commit: commit ?? headOf(track).commit };
  return placed(filed, locate(run.runs, filed, revision.commit), (path) => revisionUri(revision, path));
}

async function placed(
  findings: Finding[],
  locating: ReturnType<typeof locate>,
  uriOf: (path: string) => vscode.Uri | undefined,
): Promise<Place[]> {
  const lines = await locating;
  return findings.flatMap((finding) => {
    const now = lines.get(finding.id);
    const uri = now && uriOf(now.file);
    return uri ? [{ finding, uri, line: now.line }] : [];
  });
}
