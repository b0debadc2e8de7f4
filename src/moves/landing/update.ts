import { mergeTrees } from '../../git/trees.js';
import type { NewEvent } from '../../model/events.js';
import type { CodeVersion } from '../../model/job.js';
import { headOf, roundOf, type Track } from '../../model/state.js';
import { revise } from '../revise.js';
import type { Run } from '../run.js';

/** Puts the change on top of where it would land now. Conflicts become findings. `more` is recorded in the same write. */
export async function updateOnto(
  run: Run,
  track: Track,
  { commit, tree, name }: CodeVersion & { name: string },
  more: readonly NewEvent[] = [],
): Promise<void> {
  const { repository, state } = run;
  const head = headOf(track);
  if (tree === state.landingBase) return;
  const merged = await mergeTrees(repository, state.landingBase, tree, head.tree);
  const summary = `Update from ${name}`;
  const version = await repository.commit(merged.tree, [head.commit, commit], summary);
  await revise(
    run,
    track,
    [{ kind: 'merge', round: roundOf(track), summary, version, onto: { commit, tree }, conflicts: merged.conflicts }],
    [...more, { type: 'reopened', track: track.id }],
  );
}
