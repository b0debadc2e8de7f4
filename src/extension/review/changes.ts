import { diffOf } from '../../client/changes.js';
import type { FileChange } from '../../model/change.js';
import { headOf, shownBaseOf, type Track } from '../../model/state.js';
import { Recent } from '../recent.js';
import type { RunRef } from '../run-ref.js';

export type Change = Omit<FileChange, 'patch'>;

/** The tree asks again at every event of a run. */
const recent = new Recent<Change[]>(20);

/** The files that differ between two commits. */
export const changesBetween = ({ runs }: RunRef, from: string, to: string): Promise<Change[]> =>
  recent.get(`${from} ${to}`, async () => (await diffOf(runs, from, to)).map(({ patch, ...change }) => change));

/** The files that a track changes. Once a part of it has landed, those that are left. */
export const changesOf = (run: RunRef, track: Track): Promise<Change[]> =>
  changesBetween(run, shownBaseOf(run.runs.read(run.id), track), headOf(track).commit);
