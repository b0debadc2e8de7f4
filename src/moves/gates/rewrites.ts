import { editsIn } from '../../git/capture.js';
import { nulTerminated } from '../../git/git.js';
import { withIndex } from '../../git/trees.js';
import type { Worktree } from '../../git/worktree.js';
import type { GateEnd } from '../../model/gate-records.js';
import type { CodeVersion } from '../../model/job.js';

/** The tracked files that programs change in a worktree that was reset to `version`. */
export class Rewrites {
  soFar: GateEnd['rewrote'];

  constructor(
    private readonly worktree: Worktree,
    private readonly version: CodeVersion,
  ) {}

  /** Gives the files that differ now. */
  async note(): Promise<string[]> {
    const { worktree, version } = this;
    const paths = await editsIn(worktree, version);
    if (paths.length === 0) return paths;
    const tree = await withIndex(
      worktree.repository,
      async (git) => {
        await git.run(['read-tree', this.soFar?.tree ?? version.tree]);
        await git.run(['update-index', '--add', '--remove', '-z', '--stdin'], { input: nulTerminated(paths) });
        return git.text(['write-tree']);
      },
      worktree.git,
    );
    if (tree !== version.tree) this.soFar = { tree, paths: [...new Set([...(this.soFar?.paths ?? []), ...paths])] };
    return paths;
  }

  async noteAndUndo(): Promise<void> {
    const input = nulTerminated(await this.note());
    if (input) await this.worktree.git.run(['checkout-index', '--force', '-z', '--stdin'], { input });
  }
}
