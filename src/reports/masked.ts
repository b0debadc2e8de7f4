import type { RunState } from '../model/state.js';
import { maskedData, secretsOfCommands } from '../project/secrets.js';

/** Fit to be shown, or to leave the machine. Data that does not hold the run's commands itself needs the run. */
export const masked = <Data>(data: Data, run?: Pick<RunState, 'settings'>): Data =>
  maskedData(data, secretsOfCommands(run?.settings ?? data));
