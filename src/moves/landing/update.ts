import { mergeTrees } from '../../git/trees.js';
import { landingBaseOf, headOf, roundOf, type Track } from '../../model/state.js';
import { revise } from '../revise.js';
import type { Run } from '../run.js';
import { parentBranch, presentFiles } from './parent.js';

/** Puts the change on top of where it would land now. Conflicts become findings. */
export async function update(run: Run, track: Track): Promise<void> {
  const { repository, state } = run;
  const landingBase = landingBaseOf(state, track);
  const head = headOf(track);
  const { commit, tree } = state.origin.snapshot
    ? await repository.commit(await presentFiles(run), [landingBase.commit], 'Your uncommitted work')
    : await parentBranch(run);
  if (tree === landingBase.tree) return;
  const merged = await mergeTrees(repository, landingBase.tree, tree, head.tree);
  const summary = `Update from ${state.origin.snapshot ? 'your files' : (state.origin.branch ?? '')}`;
  const version = await repository.commit(merged.tree, [head.commit, commit], summary);
  const revision = {
    kind: 'merge',
    round: roundOf(track),
    summary,
    version,
    onto: { commit, tree },
    conflicts: merged.conflicts,
  } as const;
  await revise(run, track, [revision], [{ type: 'reopened', track: track.id }]);
}
