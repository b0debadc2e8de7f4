import type { LandingRecord } from '../../model/landing.js';
import type { CodeVersion } from '../../model/job.js';
import type { Run } from '../run.js';
import type { Change } from './change.js';

/** Somewhere that a change can land. A method that meets an obstacle throws Blocked, with nothing changed. */
export interface Target {
  /** How a message names it. */
  name(run: Run): string;
  /** What the change would land on now. */
  current(run: Run): Promise<CodeVersion>;
  /** It calls `prepare` just before it changes anything of the user's. */
  land(run: Run, change: Change): Promise<LandingRecord>;
  /** Whether a landing that was prepared, and then interrupted, went through. */
  recover(run: Run, prepared: LandingRecord): Promise<boolean>;
  undo(run: Run, landing: LandingRecord): Promise<void>;
}
