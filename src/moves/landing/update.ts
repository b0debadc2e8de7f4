import { mergeTrees } from '../../git/trees.js';
import { headOf, roundOf, type Track } from '../../model/state.js';
import { revise } from '../revise.js';
import type { Run } from '../run.js';
import { TARGETS } from './targets.js';

/** Puts the change on top of where it would land now. Conflicts become findings. */
export async function update(run: Run, track: Track): Promise<void> {
  const { repository, state } = run;
  const target = TARGETS[state.origin.target];
  const head = headOf(track);
  const { commit, tree } = await target.current(run);
  if (tree === state.landingBase) return;
  const merged = await mergeTrees(repository, state.landingBase, tree, head.tree);
  const summary = `Update from ${target.name(run)}`;
  const version = await repository.commit(merged.tree, [head.commit, commit], summary);
  await revise(
    run,
    track,
    [{ kind: 'merge', round: roundOf(track), summary, version, onto: { commit, tree }, conflicts: merged.conflicts }],
    [{ type: 'reopened', track: track.id }],
  );
}
