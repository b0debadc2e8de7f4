import { pullRequestTarget } from './pull-request-target.js';
import { join } from 'node:path';
import type { TargetKind } from '../../model/landing.js';
import { withLock } from '../../store/lock.js';
import { storeFolder } from '../../store/paths.js';
import type { Run } from '../run.js';
import { branchTarget } from './branch-target.js';
import { editsTarget } from './edits-target.js';
import type { Target } from './target.js';

export const TARGETS: Record<TargetKind, Target> = {
  branch: branchTarget,
  edits: editsTarget,
  'pull-request': pullRequestTarget,
};

/** Runs queue to change the user's branches and files. */
export const inLandingQueue = <Result>(run: Run, work: () => Promise<Result>): Promise<Result> =>
  withLock(join(storeFolder(run.repository.commonDir), 'locks', 'landing'), work, run.signal);
