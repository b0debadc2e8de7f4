// A run that goes on takes the settings as they are now, except for those that it was given itself.
import { UsageError } from '../model/errors.js';
import { isOnPullRequest, reviewsPullRequest, targetOf } from '../model/pull-request.js';
import { existsSync } from 'node:fs';
import { readBranch } from '../git/branches.js';
import { Repository } from '../git/repository.js';
import type { Command, Configuration } from '../model/commands.js';
import { isReportOnly } from '../model/gates.js';
import type { CodeVersion, Job } from '../model/job.js';
import { startsFromTip } from '../model/queue.js';
import type { Flags } from '../model/settings.js';
import { hasLanded, hasOpenComment, trustedBaseOf, type RunState } from '../model/state.js';
import { refuseForeignFolder } from '../reports/folder.js';
import { baseOf } from './prepare/base.js';
import { read } from './prepare/job.js';
import { planFileAt } from './prepare/plan-files.js';
import { checkSeats } from './prepare/seats.js';
import { checkFlags, resolveSettings } from './prepare/settings.js';
import { setBudget } from './queue/arrange.js';
import { isIssue, type StartRequest } from './request.js';
import type { Runs } from './runs.js';

interface Changes {
  /** Given again, for this run. */
  flags?: Flags;
  /** The front end's own settings as they are now. */
  preferences?: Flags;
  defaults?: Flags;
  /** Its input documents, to be read again. */
  input?: StartRequest['input'];
}

/** The command with today's configuration, if it is one that sets agents to work again. */
export async function withCurrentSettings(
  runs: Runs,
  id: string,
  command: Command,
  changes: Changes = {},
): Promise<Command> {
  if (command.type !== 'resume' && command.type !== 'fix' && command.type !== 'update' && command.type !== 'turn')
    return command;
  const state = runs.read(id);
  refuseWithoutPullRequest(state, changes.flags ?? {});
  if (hasLanded(state) && !isOnPullRequest(state)) return command;
  const requestsChanges = command.type === 'resume' && (command.note !== undefined || hasOpenComment(state));
  const startsFixing = isReportOnly(state) && (command.type === 'fix' || requestsChanges);
  // A watch lasts as long as its worker, so a later resume comes to an end unless it is asked to watch too.
  const watchEnds = state.flags.watch && !runs.hasWorker(id);
  const given = state.origin.queue ? await withoutBudget(runs, changes.flags) : changes.flags;
  const flags = { ...(watchEnds && { watch: false }), ...given, ...(startsFixing && { fix: true }) };
  return { ...command, configuration: await reconfigure(runs, state, { ...changes, flags }) };
}

/** The budget of a queued task is the queue's. */
async function withoutBudget(runs: Runs, given: Flags = {}): Promise<Flags> {
  const { maxCost, ...flags } = checkFlags(given);
  if (maxCost !== undefined) await setBudget(runs, maxCost);
  return flags;
}

async function reconfigure(runs: Runs, state: RunState, changes: Changes): Promise<Configuration> {
  const { id, job, settings: earlier } = state;
  const repository = new Repository(runs.repository.checkout, runs.repository.commonDir);
  const workdir = existsSync(state.origin.workdir) ? state.origin.workdir : repository.checkout;
  const given = checkFlags(changes.flags ?? {});
  const gate = given.gate && [...(state.flags.gate ?? []), ...given.gate];
  const flags = { ...state.flags, ...given, ...(gate && { gate }) };
  const { preferences = state.frontEnd.preferences, defaults = state.frontEnd.defaults } = changes;
  const frontEnd = { preferences, defaults };
  const tip = startsFromTip(state) ? await configurationVersion(repository, state) : undefined;
  const [base, work, configuredIn] = await Promise.all([
    baseOf(repository, tip ?? trustedBaseOf(state), workdir),
    baseOf(repository, tip ?? state.origin.base, workdir),
    configurationVersion(repository, state).then((version) => baseOf(repository, version, workdir)),
  ]);
  const resolving = { workflow: job.workflow, feature: earlier.feature, flags, ...frontEnd, earlier, workdir };
  const resolved = await resolveSettings({ ...resolving, base, work, configuredIn });
  const settings = { ...resolved.settings, feature: earlier.feature, out: flags.out ?? earlier.out };
  await checkSeats(settings, job, workdir);
  refuseForeignFolder({ id, settings, origin: { workdir } });
  return { flags, frontEnd, settings, job: withInput(job, changes.input, workdir) };
}

/** The tip of the parent branch. In a review that is the work under review, which must not configure its own judges. */
async function configurationVersion(repository: Repository, state: RunState): Promise<CodeVersion> {
  const { branch, target } = state.origin;
  const followsBranch = branch !== undefined && target !== 'edits' && state.job.workflow !== 'review';
  return (followsBranch ? await readBranch(repository, branch) : undefined) ?? trustedBaseOf(state);
}

/** A plan is read again by the worker, from where it is now. */
function withInput(job: Job, input: StartRequest['input'] | undefined, workdir: string): Job {
  if (input && isIssue(input)) return job;
  if (job.workflow === 'loop' && input?.workflow === 'loop') return { ...job, spec: read(input.spec, 'spec', workdir) };
  return job.workflow === 'steps' && input?.workflow === 'steps' && 'file' in input.plan
    ? { ...job, planFile: planFileAt(input.plan.file) }
    : job;
}

function refuseWithoutPullRequest(state: RunState, { watch, post, pr }: Flags): void {
  if (watch && !pr && targetOf(state) !== 'pull-request')
    throw new UsageError(`${state.id} has no pull request to watch.`, { option: 'watch' });
  if (post && !reviewsPullRequest(state))
    throw new UsageError(`${state.id} is no review of a pull request, so it cannot be posted.`, { option: 'post' });
}
