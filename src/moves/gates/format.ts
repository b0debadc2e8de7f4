import { differences, graft } from '../../git/trees.js';
import type { CodeVersion } from '../../model/job.js';
import type { Track } from '../../model/state.js';
import { isDocument } from '../../model/track-kinds.js';
import { oneLine } from '../../model/words.js';
import { couldNotStart } from '../../project/results/cannot-start.js';
import type { Run } from '../run.js';
import { runInWorktree } from '../shell.js';
import { mayRunProjectCode } from '../trust.js';
import { Rewrites } from './rewrites.js';
import { withGateWorktree } from './workplace.js';

/** The tree of an author's commit, with the files that it changed as the project's formatter leaves them. */
export async function formatted(run: Run, track: Track, parent: CodeVersion, version: CodeVersion): Promise<string> {
  const { formatCmd } = run.state.settings;
  if (!formatCmd || isDocument(track) || version.tree === parent.tree || !mayRunProjectCode(run)) return version.tree;

  const rewrote = await withGateWorktree(run, { track: track.id, version }, async (worktree, setUpFailure) => {
    if (setUpFailure !== undefined) return undefined;
    const ran = await runInWorktree(run, worktree, { shell: formatCmd });
    // Any other failure is about the code, such as a file that does not parse, and is left to the gates.
    if (ran.failure && couldNotStart(formatCmd, ran, worktree.path))
      run.notice(`The formatter (${formatCmd}) cannot start: ${oneLine(ran.output, 200)}`);
    // One that was ended may have left a file half written.
    const rewrites = new Rewrites(worktree, version);
    if (ran.code !== undefined) await rewrites.note();
    return rewrites.soFar;
  });
  if (!rewrote) return version.tree;
  const changed = new Set((await differences(run.repository, parent.tree, version.tree)).map(({ path }) => path));
  return graft(run.repository, version.tree, rewrote.tree, (path) => changed.has(path));
}
