// What authors decided where their task was silent. The user reads these with the verdict.
import { tracksInUse, type RunState, type Track } from './state.js';

export const assumptionsIn = ({ revisions }: Track): string[] => [
  ...new Set(revisions.flatMap(({ assumptions = [] }) => assumptions)),
];

export const assumptionsOf = (state: RunState): string[] => [...new Set(tracksInUse(state).flatMap(assumptionsIn))];
