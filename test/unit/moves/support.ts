// A run in this process, on a real repository, with no agent.
import { join } from 'node:path';
import { withFiles } from '../../../src/git/trees.js';
import { JOURNAL_VERSION } from '../../../src/model/events.js';
import type { CodeVersion } from '../../../src/model/job.js';
import { headOf, MAIN, type Track } from '../../../src/model/state.js';
import { revise, type NewRevision } from '../../../src/moves/revise.js';
import { Run } from '../../../src/moves/run.js';
import { openTrack } from '../../../src/moves/tracks.js';
import { createJournal, Journal } from '../../../src/store/journal.js';
import { runFiles } from '../../../src/store/paths.js';
import { Sample } from '../git/support/sample.js';
import { Story } from '../model/story.js';
import { scratchFolders, temporaryVariables, type Files } from '../project/support/files.js';

export interface OpenRun {
  sample: Sample;
  run: Run;
  track: Track;
  /** Commits files on top of the track's head, and enters that as a revision. */
  write: (kind: NewRevision['kind'], files: Files) => Promise<CodeVersion>;
}

/** Call inside `describe`. */
export function openRuns(): () => Promise<OpenRun> {
  const scratch = scratchFolders();
  const setVariables = temporaryVariables();
  return async () => {
    const root = scratch();
    setVariables({ XDG_CACHE_HOME: join(root, 'cache') });
    const sample = new Sample(root, { 'notes.txt': 'one\n' });
    const { checkout, commonDir } = sample.repository;
    const base = await sample.head();
    const { id, flags, frontEnd, settings, job } = new Story().state;
    const origin = { checkout, workdir: checkout, branch: 'main', base, target: 'branch' as const };
    const file = runFiles(commonDir, id).journal;
    const configuration = { flags, frontEnd, job, settings: { ...settings, gates: [] } };
    createJournal(file, [{ type: 'created', version: JOURNAL_VERSION, id, origin, ...configuration }]);
    const run = new Run(new Journal(file), commonDir);
    run.start();
    const track = await openTrack(run, { id: MAIN, kind: 'code', title: 'Demo', task: 'Do it.', base, builtOn: [] });

    async function write(kind: NewRevision['kind'], files: Files): Promise<CodeVersion> {
      const head = headOf(track);
      const contents = Object.entries(files).map(([path, content]) => ({ path, content }));
      const version = await run.repository.commit(
        await withFiles(run.repository, head.tree, contents),
        [head.commit],
        kind,
      );
      await revise(run, track, [{ kind, round: 0, summary: '', version }]);
      return version;
    }
    return { sample, run, track, write };
  };
}
