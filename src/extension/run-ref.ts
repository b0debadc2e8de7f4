import type { Runs } from '../client/runs.js';

export interface RunRef {
  runs: Runs;
  id: string;
}

/** The same from every checkout of the run's repository. */
export const keyOf = ({ runs, id }: RunRef): string => `${runs.repository.commonDir}\n${id}`;
