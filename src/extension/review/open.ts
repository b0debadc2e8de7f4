// Opens a run's files, findings and diff in the editor's own views.
import * as vscode from 'vscode';
import { fileAt } from '../../client/changes.js';
import { headOf, MAIN, shownBaseOf, trackOf, type Track } from '../../model/state.js';
import { short } from '../../model/words.js';
import { nameOf } from '../appearance.js';
import { notify, runCommand, showLine } from '../messages.js';
import type { RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { changesOf, type Change } from './changes.js';
import { isInUserFiles, userFile } from './places.js';
import { revisionUri, SCHEME } from './revision-uri.js';

/** A log begins with the prompt, and what the agent did comes last. */
const LAST_LINE = 2 ** 30;

export const openLog = ({ runs, id }: RunRef, call: number): Promise<void> =>
  showLine(vscode.Uri.file(runs.logFile(id, call)), LAST_LINE);

/** Before a plan's steps are joined there is no whole change, and the newest track stands in. */
function shownTrack({ runs, id }: RunRef, track = MAIN): Track | undefined {
  const state = runs.read(id);
  return trackOf(state, track) ?? state.tracks.at(-1);
}

/** A finding that is about no file that exists opens in the run's page. */
export async function openFinding({ places, problems }: Services, run: RunRef, id: string): Promise<void> {
  problems.focus(run);
  const track = run.runs.read(run.id).tracks.findLast(({ findings }) => findings.some((finding) => finding.id === id));
  const place = track && (await places.of(run, track)).find(({ finding }) => finding.id === id);
  const isThere =
    track && place && (place.uri.scheme !== SCHEME || (await fileAt(run.runs, headOf(track).commit, place.file)));
  await (isThere ? showLine(place.uri, place.line) : runCommand('showRun', { run, finding: id }));
}

export async function openFile(run: RunRef, path: string, trackId?: string): Promise<void> {
  const state = run.runs.read(run.id);
  const track = shownTrack(run, trackId);
  if (!track) return;
  const own = isInUserFiles(state, track) ? userFile(state, path) : undefined;
  const { commit } = (await fileAt(run.runs, headOf(track).commit, path)) ? headOf(track) : track.base;
  await showLine(own ?? revisionUri({ run, track: track.id, commit }, path));
}

/** False if the track's newest commit has no such file. */
export async function openLine(run: RunRef, place: { track: string; path: string; line?: number }): Promise<boolean> {
  const state = run.runs.read(run.id);
  const track = trackOf(state, place.track);
  if (!track || !(await fileAt(run.runs, headOf(track).commit, place.path))) return false;
  const own = isInUserFiles(state, track) ? userFile(state, place.path) : undefined;
  await showLine(own ?? revisionUri({ run, track: track.id, commit: headOf(track).commit }, place.path), place.line);
  return true;
}

export async function openDiff({ problems }: Services, run: RunRef, trackId?: string): Promise<void> {
  problems.focus(run);
  const name = nameOf(run.runs.summary(run.id));
  const track = shownTrack(run, trackId);
  const changes = track ? await changesOf(run, track) : [];
  const resources = track
    ? changes.filter(({ kind }) => kind !== 'submodule').map((change) => sidesOf(run, track, change))
    : [];
  if (!track || resources.length === 0) {
    notify('info', `${name}: No file has changed yet.`);
    return;
  }
  const rows = resources.map(([before, after]) => [after ?? before, before, after]);
  const title = `${track.id === MAIN ? name : track.title} (${short(headOf(track).commit)})`;
  await vscode.commands.executeCommand('vscode.changes', title, rows);
}

export async function openChange(run: RunRef, track: Track, change: Change): Promise<void> {
  const [before, after] = sidesOf(run, track, change);
  if (before && after) await vscode.commands.executeCommand('vscode.diff', before, after, `${change.path} (${run.id})`);
  else await vscode.commands.executeCommand('vscode.open', after ?? before);
}

function sidesOf(run: RunRef, track: Track, { path, oldPath = path, status }: Change): (vscode.Uri | undefined)[] {
  const base = shownBaseOf(run.runs.read(run.id), track);
  return [
    status === 'added' ? undefined : revisionUri({ run, track: track.id, commit: base }, oldPath),
    status === 'deleted' ? undefined : revisionUri({ run, track: track.id, commit: headOf(track).commit }, path),
  ];
}
