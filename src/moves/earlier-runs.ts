import type { RunState } from '../model/state.js';
import type { RunSummary } from '../model/summary.js';
import { JournalReader } from '../store/journal-reader.js';
import { runFiles } from '../store/paths.js';
import { listRuns } from '../store/run-index.js';
import type { Run } from './run.js';

const stateOf = ({ repository, state }: Run, id: string): RunState =>
  id === state.id ? state : new JournalReader(runFiles(repository.commonDir, id).journal).read();

/** Every run of the repository, this one too, newest first. */
export const summariesOfAll = (run: Run): RunSummary[] => listRuns(run.repository.commonDir, (id) => stateOf(run, id));

/** The other runs of the same workflow, newest first. Each is read only when it is reached. */
export function* earlierRuns(run: Run): Generator<RunState> {
  for (const { id, workflow } of summariesOfAll(run)) {
    if (id !== run.state.id && workflow === run.state.job.workflow) yield stateOf(run, id);
  }
}
