// Where a finding is shown: in the user's own file when that holds the work, else in a commit of the run.
import { targetOf } from '../../model/pull-request.js';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { fileAt, locate } from '../../client/changes.js';
import type { Finding } from '../../model/finding.js';
import { hasLanded, headOf, type RunState, type Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import { Recent } from '../recent.js';
import { keyOf, type RunRef } from '../run-ref.js';
import { revisionUri } from './revision-uri.js';
import { UserFiles } from './user-files.js';

export interface Place {
  finding: Finding;
  uri: vscode.Uri;
  file: string;
  line: number;
  /** Its line is no longer in the user's file, so this is its place in the run's commit. */
  isGone?: boolean;
}

export function isInUserFiles(state: RunState, track: Track): boolean {
  const { job } = state;
  if (targetOf(state) === 'pull-request') return false;
  const isCheckedOut = job.workflow === 'review' && job.target !== 'range';
  return hasLanded(state) || (isCheckedOut && traitsOf(track).isUsersWork && track.revisions.length === 1);
}

/** Nothing, for a path that leaves the checkout. It may come from an agent. */
const userPath = ({ origin }: RunState, path: string): vscode.Uri | undefined =>
  path.split(/[/\\]/).includes('..') ? undefined : vscode.Uri.file(join(origin.checkout, path));

/** Nothing, if the file is not there. */
export function userFile(state: RunState, path: string): vscode.Uri | undefined {
  const uri = userPath(state, path);
  return uri && existsSync(uri.fsPath) ? uri : undefined;
}

export class Places implements vscode.Disposable {
  readonly #userFiles = new UserFiles();
  // A commit never changes, and the views ask again at every event of a run and every pause in typing.
  readonly #lines = new Recent<Awaited<ReturnType<typeof locate>>>(50);
  readonly #contents = new Recent<Buffer | undefined>(200);
  /** One of the user's files that has a finding has changed, in the editor or on disk. */
  readonly onDidChange = this.#userFiles.onDidChange;

  /** Where a track's findings are now. One that names no file has no place. */
  async of(run: RunRef, track: Track): Promise<Place[]> {
    const state = run.runs.read(run.id);
    const { commit } = headOf(track);
    const places = await this.inCommit(run, track, commit);
    if (!isInUserFiles(state, track)) return places;

    const followed: Place[] = [];
    for (const [file, inFile] of groupedByFile(places)) {
      const uri = userPath(state, file);
      const content = uri && (await this.#contents.get(`${commit} ${file}`, () => fileAt(run.runs, commit, file)));
      // Without content, the findings are about a file that the change removes or lacks.
      if (!uri || !content) followed.push(...inFile);
      else {
        const follow = await this.#userFiles.followerOf(uri, content);
        followed.push(...inFile.map((place) => movedTo(place, uri, follow(place.line))));
      }
    }
    return followed;
  }

  async inCommit(run: RunRef, track: Track, commit: string): Promise<Place[]> {
    const findings = track.findings.filter(({ file }) => file !== undefined);
    const key = JSON.stringify([keyOf(run), commit, findings.map((it) => [it.id, it.commit, it.file, it.line])]);
    // Git may have collected the commits of an old run. Its findings then have no place, and still show in the views.
    const lines = await this.#lines.get(key, () => locate(run.runs, findings, commit)).catch(() => undefined);
    return findings.flatMap((finding) => {
      const now = lines?.get(finding.id);
      return now ? [{ ...now, finding, uri: revisionUri({ run, track: track.id, commit }, now.file) }] : [];
    });
  }

  dispose(): void {
    this.#userFiles.dispose();
  }
}

function movedTo(place: Place, uri: vscode.Uri, line: number | undefined): Place {
  const isAboutWholeFile = place.finding.line === undefined;
  if (isAboutWholeFile && existsSync(uri.fsPath)) return { ...place, uri, line: 1 };
  return line === undefined ? { ...place, isGone: true } : { ...place, uri, line };
}

function groupedByFile(places: readonly Place[]): Map<string, Place[]> {
  const groups = new Map<string, Place[]>();
  for (const place of places) groups.set(place.file, [...(groups.get(place.file) ?? []), place]);
  return groups;
}
