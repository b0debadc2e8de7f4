// What a run would start with, for a front end to show before the user has said what to build.
import { findRepository } from '../git/repository.js';
import { uncommittedPaths } from '../git/snapshot.js';
import type { Job } from '../model/job.js';
import type { Settings } from '../model/settings.js';
import { leftoverOf } from '../project/leftovers.js';
import { baseOf } from './prepare/base.js';
import { resolveSettings } from './prepare/settings.js';
import type { StartRequest } from './request.js';

export interface SetUp {
  settings: Settings;
  isRepository: boolean;
  branch?: string;
  /** False after `git init`, when all that there is to work on is uncommitted. */
  hasCommittedFiles: boolean;
  uncommitted: string[];
}

export async function readSetUp(
  workdir: string,
  workflow: Job['workflow'],
  frontEnd: Pick<StartRequest, 'preferences' | 'defaults'>,
): Promise<SetUp> {
  const found = await findRepository(workdir);
  const committed = await baseOf(found?.repository, found?.head, workdir);
  const hasCommittedFiles = found !== undefined && (await committed.namesIn('.')).length > 0;
  const base = hasCommittedFiles ? committed : await baseOf(undefined, undefined, committed.checkout);
  const [{ settings }, uncommitted] = await Promise.all([
    resolveSettings({ ...frontEnd, workflow, feature: 'run', flags: {}, workdir, base }),
    found ? uncommittedPaths(found.repository, leftoverOf) : [],
  ]);
  return { settings, isRepository: found !== undefined, branch: found?.branch, hasCommittedFiles, uncommitted };
}
