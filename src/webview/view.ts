import type { RunState, Track } from '../model/state.js';
import type { RunStatus } from '../model/status.js';

/** What one page is about: a run, and its whole change or one of its steps. */
export interface View {
  state: RunState;
  status: RunStatus;
  /** The track's id, which is `MAIN` on the run's own page. */
  id: string;
  /** Absent until work on it starts. */
  track: Track | undefined;
}
