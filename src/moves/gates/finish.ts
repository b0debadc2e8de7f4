import type { Finding } from '../../model/finding.js';
import { codeVersionSchema, type CodeVersion } from '../../model/job.js';
import { headOf, type Track } from '../../model/state.js';
import { hashOf } from '../../store/hash.js';
import { withProofsIntact } from '../proofs/keep.js';
import type { Run } from '../run.js';
import { formatted } from './format.js';

interface Draft {
  parent: CodeVersion;
  /** As the author left it. */
  version: CodeVersion;
  message: string;
  /** The findings whose proofs it must hold. */
  sent?: readonly Finding[];
}

/** An author's commit as it enters the track: formatted, and with its proofs still proofs. */
export async function finishCommit(run: Run, track: Track, { parent, version, message, sent = [] }: Draft) {
  // The gates of the tree that it replaces are in the way.
  if (version.tree !== headOf(track).tree) await run.shared.gateJobs.stop(track.id);
  if (!run.state.settings.formatCmd && !sent.some(({ proof }) => proof)) return version;

  const commitOf = async (tree: string) =>
    [parent, version].find((it) => it.tree === tree) ?? run.repository.commit(tree, [parent.commit], message);
  // It is journalled, since the next call is known by it.
  return run.once(`finished-${version.commit}-${hashOf(sent.map(({ id }) => id))}`, codeVersionSchema, async () => {
    const intact = await commitOf(await withProofsIntact(run, track, version.tree, sent));
    const tidy = await formatted(run, track, parent, intact);
    return commitOf(await withProofsIntact(run, track, tidy, sent));
  });
}
