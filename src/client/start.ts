// Everything that can be wrong with a request is found here, before anything is changed.
import type { PullRequestRecord } from '../model/pull-request-record.js';
import { prepareOnForge } from './prepare/issue.js';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readBranches } from '../git/branches.js';
import { initialize, refuseHomeFolder } from '../git/initialize.js';
import { keepCommits } from '../git/kept-refs.js';
import { refuseFolderOfRepositories } from '../git/inner-repositories.js';
import { findRepository, type Repository } from '../git/repository.js';
import type { Configuration } from '../model/commands.js';
import { UsageError } from '../model/errors.js';
import { JOURNAL_VERSION, type NewEvent } from '../model/events.js';
import type { Origin } from '../model/job.js';
import { splitRunId } from '../model/names.js';
import { kindOfTurn } from '../model/queue.js';
import { leftoverOf } from '../project/leftovers.js';
import { refuseForeignFolder } from '../reports/folder.js';
import { realPath } from '../store/files.js';
import { createJournal } from '../store/journal.js';
import { runFiles } from '../store/paths.js';
import { runIds } from '../store/run-index.js';
import type { Launcher } from './launch.js';
import { baseOf } from './prepare/base.js';
import { refuseAllExcluded } from './prepare/exclusions.js';
import { featureOf, readJob } from './prepare/job.js';
import { snapshotOf } from './prepare/snapshot.js';
import { checkSeats } from './prepare/seats.js';
import { checkFlags, resolveSettings } from './prepare/settings.js';
import type { StartRequest } from './request.js';
import { Runs } from './runs.js';
import { reviewTarget } from './prepare/review-target.js';
import { refuseReadOnly } from './writable.js';

export type { Source, StartRequest } from './request.js';

export function existingFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${path} is not a folder.`, { inTerminal: 'The option for this is --workdir.' });
  return realPath(resolve(path));
}

export async function startRun(request: StartRequest, launch: Launcher): Promise<{ runs: Runs; id: string }> {
  const { runs, id } = await createRun(request, launch);
  launch(runs.repository.commonDir, id);
  return { runs, id };
}

/**
 * Writes the run's journal, and starts no worker. With `beforeQueueing` the run is queued, and that is called once the
 * request is known to be sound: the queue may take the run the moment that its journal is there.
 */
export async function createRun(
  request: StartRequest,
  launch: Launcher,
  beforeQueueing?: (runs: Runs) => Promise<void>,
): Promise<{ runs: Runs; id: string }> {
  const { input, preferences, defaults } = request;
  const flags = checkFlags(request.flags);
  const workdir = existingFolder(request.workdir);
  const found = await findRepository(workdir);
  if (!found) {
    refuseHomeFolder(workdir);
    refuseFolderOfRepositories(workdir);
  }
  refuseReadOnly(found?.repository.commonDir ?? workdir);

  const resolving = { workflow: input.workflow, feature: featureOf(input), flags, preferences, defaults, workdir };
  const target = input.workflow === 'review' ? await reviewTarget(found, input, resolving) : undefined;
  const [base, taken] = await Promise.all([
    baseOf(found?.repository, target?.job.against ?? found?.head, workdir),
    found ? readBranches(found.repository, 'loop') : [],
  ]);
  const work = target && (await baseOf(found?.repository, target.origin.base, workdir));
  const resolved = await resolveSettings({ ...resolving, base, work });
  const { settings } = resolved;
  if (found && target)
    await refuseAllExcluded(found.repository, { from: target.job.against, to: target.origin.base }, settings);
  const onForge = await prepareOnForge({ ...request, flags, workdir }, settings, found);
  const job =
    target?.job ??
    (await readJob(onForge.input, settings, { workdir, checkout: found?.repository.checkout ?? workdir, base }));
  const notices = await checkSeats(settings, job, workdir);
  const branches = taken.map(({ name }) => name);
  const blocker = branches.find((name) => name === 'loop' || name === `loop/${settings.feature}`);
  if (blocker)
    throw new UsageError(`The branch ${blocker} is in the way of loop/${settings.feature}/N. Rename it.`, {
      inTerminal: blocker === 'loop' ? undefined : 'Or choose another --feature.',
    });
  refuseForeignFolder({ id: `${settings.feature}/1`, settings, origin: { workdir } });

  const { repository, head, branch } =
    found && (found.head ?? target) ? found : await initialize(workdir, found, leftoverOf);
  const start =
    target?.origin ??
    (head && {
      branch,
      ...(settings.includeUncommitted
        ? await snapshotOf(repository, head, notices)
        : { base: head, target: 'branch' as const }),
    });
  if (!start) throw new UsageError('The repository has no commit to start from.');
  const queue = beforeQueueing && kindOfTurn(settings);
  const origin: Origin = { checkout: repository.checkout, workdir, issue: onForge.issue, queue, ...start };
  // The run's base is now the snapshot, and so are its gates and its configuration.
  const final =
    start.target === 'edits' && !target
      ? await resolveSettings({ ...resolving, base: await baseOf(repository, start.base, workdir) })
      : resolved;
  const runs = new Runs({ checkout: repository.checkout, commonDir: repository.commonDir }, launch);
  await beforeQueueing?.(runs);
  const id = create(
    repository,
    branches,
    { origin, flags, frontEnd: { preferences, defaults }, settings: final.settings, job },
    [...final.notices, ...notices, ...(target?.notices ?? [])],
    target?.pullRequest,
  );
  // A snapshot is on no branch, and the commits under review may be rebased away.
  if (target) await keepCommits(repository, id, { snapshot: origin.base.commit, against: target.job.against.commit });
  else if (origin.target === 'edits') await keepCommits(repository, id, { snapshot: origin.base.commit });
  if (target?.job.since) await keepCommits(repository, id, { since: target.job.since.commit });
  return { runs, id };
}

/** Takes the feature's next number, also when others are taking one at the same moment. */
function create(
  { commonDir }: Repository,
  branches: readonly string[],
  run: Configuration & { origin: Origin },
  notices: readonly string[],
  pullRequest: PullRequestRecord | undefined,
): string {
  const { feature } = run.settings;
  const used = [...runIds(commonDir), ...branches.map((name) => name.replace(/^loop\/(.*?\/\d+).*/, '$1'))].map(
    splitRunId,
  );
  let number = used.reduce((most, it) => (it?.feature === feature ? Math.max(most, it.number) : most), 0);
  for (;;) {
    const id = `${feature}/${++number}`;
    const events: NewEvent[] = [
      { type: 'created', version: JOURNAL_VERSION, id, ...run },
      ...(pullRequest ? [{ type: 'pull-request-seen' as const, pullRequest }] : []),
      ...notices.map((text) => ({ type: 'noticed' as const, text })),
    ];
    if (createJournal(runFiles(commonDir, id).journal, events)) return id;
  }
}
