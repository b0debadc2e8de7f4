import { checkAgents } from '../../client/prepare/seats.js';
import { readSetUp, type SetUp } from '../../client/set-up.js';
import { UsageError } from '../../model/errors.js';
import type { Job } from '../../model/job.js';
import { editorOptions } from '../flags.js';
import type { Services } from '../services.js';
import { preference } from '../settings.js';

/** What a run would start with, and what keeps it from starting. A mistake in a file leaves the set-up unknown. */
export type Readiness = { setUp: SetUp; problem?: undefined } | { setUp?: SetUp; problem: UsageError };

export async function readinessOf(services: Services, workdir: string, workflow: Job['workflow']): Promise<Readiness> {
  let setUp: SetUp | undefined;
  try {
    setUp = await readSetUp(workdir, workflow, editorOptions(services, workdir));
    await checkAgents(setUp.settings, workflow, workdir);
    return { setUp };
  } catch (error) {
    if (error instanceof UsageError) return { setUp, problem: error };
    throw error;
  }
}

/** Whether a run takes in the user's uncommitted work, unless they say otherwise. Nothing, if they want to be asked. */
export function includesUncommitted({ uncommitted, hasCommittedFiles, settings }: SetUp): boolean | undefined {
  if (uncommitted.length === 0) return false;
  if (!hasCommittedFiles) return true;
  const wish = preference('uncommittedWork');
  return wish === 'ask' ? settings.includeUncommitted : wish === 'include';
}
