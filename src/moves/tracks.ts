import { setRef } from '../git/branches.js';
import type { Opening } from '../model/events.js';
import type { RaisedFinding } from '../model/finding.js';
import { safeName } from '../model/names.js';
import { branchOf, findingsOf, headOf, MAIN, trackOf, type Track } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { maskSecrets } from '../project/secrets.js';
import { revise, type NewRevision } from './revise.js';
import type { Run } from './run.js';

type Given = Pick<NewRevision, 'version' | 'conflicts'>;

/** The track as the journal has it, if it is still about this task on this work; else a new one, with the old work kept. */
export async function openTrack(run: Run, opening: Omit<Opening, 'branch'>, given?: Given): Promise<Track> {
  const { id, task, base } = opening;
  const track = trackOf(run.state, id);
  const first = track?.revisions[0];
  const moved = !track?.revisions.some(({ onto }) => onto) && track?.base.commit !== base.commit;
  if (!track || track.task !== task || moved || (given && first && first.commit !== given.version.commit)) {
    const branch = branchOf(run.state.id) + (id === MAIN ? '' : `-${safeName(id)}`);
    if (track && first) await setRef(run.repository, run.keptRef(`replaced-${track.seq}`), headOf(track).commit);
    const title = maskSecrets(opening.title);
    run.record({
      type: 'opened',
      opening: { ...opening, title, base: { commit: base.commit, tree: base.tree }, branch },
    });
    return openTrack(run, opening, given);
  }
  if (given && !first)
    await revise(run, track, [{ ...given, kind: given.conflicts?.length ? 'merge' : 'given', round: 0, summary: '' }]);
  return track;
}

/** The user's words enter the loop as a finding. */
export function usersFinding(
  run: Run,
  track: Track,
  text: string,
  place: { file?: string; line?: number } = {},
): RaisedFinding {
  const taken = new Set(findingsOf(run.state).map(({ id }) => id));
  let number = 1;
  while (taken.has(`U${number}`)) number++;
  const summary = oneLine(text, 200);
  return {
    id: `U${number}`,
    severity: 'major',
    ...place,
    summary,
    evidence: summary === text.trim() ? undefined : text,
    origin: 'user',
    raisedBy: ['you'],
    status: 'open',
    commit: headOf(track).commit,
  };
}
