import type { RunState } from '../model/state.js';
import { JournalReader } from '../store/journal-reader.js';
import { runFiles } from '../store/paths.js';
import { listRuns } from '../store/run-index.js';
import type { Run } from './run.js';

/** The repository's other runs of the same workflow, newest first. Each is read only when it is reached. */
export function* earlierRuns({ repository: { commonDir }, state }: Run): Generator<RunState> {
  const read = (id: string) => new JournalReader(runFiles(commonDir, id).journal).read();
  for (const { id, workflow } of listRuns(commonDir, read)) {
    if (id !== state.id && workflow === state.job.workflow) yield read(id);
  }
}
