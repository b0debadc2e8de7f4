// Landing as commits on the branch of a pull request. The landing is the push; moves/forge/tell.ts then opens it.
import { Blocked } from '../../git/checkout.js';
import { GitError } from '../../git/git.js';
import { upstreamOf } from '../../git/remotes.js';
import type { Repository } from '../../git/repository.js';
import type { CodeVersion } from '../../model/job.js';
import type { LandingRecord } from '../../model/landing.js';
import { splitRunId } from '../../model/names.js';
import { trackOf, type RunState } from '../../model/state.js';
import { hashOf } from '../../store/hash.js';
import { onForge } from '../forge/obstacle.js';
import type { Site } from '../forge/site.js';
import type { Run } from '../run.js';
import type { Change } from './change.js';
import { prepare } from './checks.js';
import { commitOnto, revertOnto } from './commits.js';
import type { Target } from './target.js';

/** How often a landing starts over because someone else pushed at that very moment. */
const ATTEMPTS = 3;

export const pullRequestTarget: Target = {
  name: ({ state }) => state.pullRequest?.head ?? `${state.origin.branch ?? 'its branch'} on the forge`,
  current: (run) => onForge(run, async (site) => (await tipOf(run, site)) ?? baseOnForge(run, site)),
  land: (run, change) => onForge(run, (site) => land(run, site, change)),
  recover: (run, { after }) =>
    onForge(run, async (site) => {
      const tip = await tipOf(run, site);
      return tip !== undefined && run.repository.isAncestor(after, tip.commit);
    }),
  undo: (run, landing) => onForge(run, (site) => undo(run, site, landing)),
};

/** The same at every try, so that none makes a second branch, and different for each run on any machine. */
export function headBranchOf({ id, createdAt, origin, undoneLandings, pullRequest, landings }: RunState): string {
  const suffix = hashOf(id, createdAt, origin.checkout, undoneLandings.length).slice(0, 6);
  return pullRequest?.head ?? landings.at(-1)?.branch ?? `adversarial/${splitRunId(id)?.feature ?? ''}-${suffix}`;
}

/** The name on the forge of the branch that a run started from. */
export async function baseBranchOf(repository: Repository, branch: string | undefined, { forge, address }: Site) {
  if (branch === undefined)
    throw new Blocked(
      'NO_BRANCH',
      'A pull request goes into the branch that the run starts from, and HEAD is on none.',
    );
  for (const name of new Set([branch, (await upstreamOf(repository, branch)).branch]))
    if (await forge.branch(name)) return name;
  throw new Blocked(
    'NO_BRANCH',
    `${address.path} has no branch ${branch} for a pull request to go into. Push it first.`,
  );
}

const remoteOf = ({ pullRequest }: RunState, site: Site) => site.remote(pullRequest ? pullRequest.fork : site.fork);

/** Undefined before the first push. */
export async function tipOf({ state }: Run, site: Site): Promise<CodeVersion | undefined> {
  const branch = headBranchOf(state);
  const tip = await remoteOf(state, site).fetch(`refs/heads/${branch}`);
  if (!tip && state.pullRequest)
    throw new Blocked('NO_BRANCH', `The pull request's branch ${branch} no longer exists.`);
  return tip;
}

async function baseOnForge({ repository, state }: Run, site: Site): Promise<CodeVersion> {
  const name = await baseBranchOf(repository, state.origin.branch, site);
  const tip = await site.remote().fetch(`refs/heads/${name}`);
  if (!tip) throw new Blocked('NO_BRANCH', `The branch ${name} no longer exists on the forge.`);
  return tip;
}

/** The commit that the change was checked on, unless starting there would publish other work of the user's. */
async function startingPoint(run: Run, site: Site): Promise<CodeVersion> {
  const { repository, state } = run;
  const published = await baseOnForge(run, site);
  const checkedOn = trackOf(state)?.revisions.findLast(({ onto }) => onto)?.onto ?? state.origin.base;
  if (await repository.isAncestor(checkedOn.commit, published.commit)) return checkedOn;
  run.notice('The run started from work of yours that is not on the forge. The pull request leaves that out.');
  return published;
}

async function land(run: Run, site: Site, change: Change): Promise<LandingRecord> {
  const { state } = run;
  const branch = headBranchOf(state);
  await refuseIfClosed(run, site);
  let tip = await tipOf(run, site);
  for (let attempt = 1; ; attempt++) {
    const onto = tip ?? (await startingPoint(run, site));
    const made = await commitOnto(run, change, { ...onto, name: branch }, 'what is on the forge');
    const move = { before: onto.commit, after: made.commit, branch };
    const landing = prepare(run, change, made.tree, { target: 'pull-request', ...move });
    try {
      await remoteOf(state, site).push(made.commit, branch);
      return landing;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const before = tip;
      tip = await tipOf(run, site);
      if (tip?.commit === made.commit) return landing;
      if (attempt === ATTEMPTS || tip?.commit === before?.commit) throw error;
    }
  }
}

/** A push to the branch of a closed pull request would reach nobody. */
async function refuseIfClosed({ state }: Run, { forge }: Site): Promise<void> {
  const now = state.pullRequest && (await forge.pullRequest(state.pullRequest.number));
  if (now && now.state !== 'open') throw new Blocked('NO_BRANCH', `The pull request is ${now.state}: ${now.url}`);
}

/** Closes the pull request that this landing opened. What was pushed later, or to someone else's, is reverted. */
async function undo(run: Run, site: Site, landing: LandingRecord): Promise<void> {
  const { state, repository } = run;
  const head = headBranchOf(state);
  const openedIt = state.origin.target !== 'pull-request' && state.landings.at(-2)?.target !== 'pull-request';
  if (!openedIt) {
    await refuseIfClosed(run, site);
    const tip = await tipOf(run, site);
    const revert = tip && (await revertOnto(run, landing, { ...tip, name: head }));
    if (revert) await remoteOf(state, site).push(revert.commit, head);
    return;
  }
  const pullRequest = state.pullRequest
    ? await site.forge.pullRequest(state.pullRequest.number)
    : await site.forge.findPullRequest({
        base: await baseBranchOf(repository, state.origin.branch, site),
        head,
        fork: site.fork,
      });
  if (pullRequest?.state === 'merged')
    throw new Blocked('NO_BRANCH', `The pull request is merged, so revert it on the forge: ${pullRequest.url}`);
  if (pullRequest?.state === 'open') await site.forge.closePullRequest(pullRequest.number);
}
