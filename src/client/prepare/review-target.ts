// What a review looks at, pinned to commits at its start.
import type { PullRequestRecord } from '../../model/pull-request-record.js';
import { pullRequestTarget } from './pull-request.js';
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { defaultBranches, nearestOf } from '../../git/default-branches.js';
import { logOf, messagesOf, otherAuthorsIn } from '../../git/history.js';
import type { Found, Repository } from '../../git/repository.js';
import { emptyTree, withFiles, withoutFiles } from '../../git/trees.js';
import { UsageError } from '../../model/errors.js';
import type { Job, Origin, CodeVersion } from '../../model/job.js';
import { counted, short } from '../../model/words.js';
import { realPath } from '../../store/files.js';
import { readText } from '../../store/text.js';
import type { StartRequest } from '../request.js';
import { baseOf } from './base.js';
import { pathInCheckout, read } from './job.js';
import { resolveSettings, type Resolving } from './settings.js';
import { snapshotOf } from './snapshot.js';
import { looksLikePlan } from '../../model/plan.js';

type ReviewJob = Extract<Job, { workflow: 'review' }>;

export interface Target {
  pullRequest?: PullRequestRecord;
  job: ReviewJob;
  origin: Pick<Origin, 'base' | 'branch' | 'target'>;
  notices: string[];
}

type Chosen = Pick<ReviewJob, 'target' | 'description' | 'against' | 'copy'> & {
  origin: Target['origin'];
  commits?: string;
};

export async function reviewTarget(
  found: Found | undefined,
  input: Extract<StartRequest['input'], { workflow: 'review' }>,
  resolving: Resolving,
): Promise<Target> {
  const { workdir, flags } = resolving;
  if (!found) throw new UsageError(`${workdir} is in no git repository, so there is nothing to review.`);
  const { repository, branch } = found;
  const plan = input.plan && read(input.plan, 'plan', workdir);
  const { pullRequest, trustsWriters } = input;
  if (pullRequest !== undefined) return pullRequestTarget(resolving, { pullRequest, plan, trustsWriters });
  const head = found.head ?? (await repository.commit(await emptyTree(repository), [], 'Nothing'));
  const notices: string[] = [];
  const files = { branch, ...(await snapshotOf(repository, head, notices)) };
  const dirty = files.base.tree !== head.tree;

  let chosen: Chosen;
  let others: Chosen | undefined;
  // Where the branch is not the target, it does not matter that it has no merge base.
  const unrelated = (error: unknown) => (error instanceof UsageError ? undefined : Promise.reject(error as Error));
  if (input.file !== undefined) chosen = await oneFile(repository, resolve(workdir, input.file), files);
  else {
    // The work under review must not choose what it is compared with, so the repository's configuration has no say.
    const { base } = (
      await resolveSettings({
        ...resolving,
        flags: { ...flags, lens: [] },
        base: await baseOf(repository, undefined, workdir),
      })
    ).settings;
    const commits = found.head && commitsOf(repository, head, branch, base);
    others = await (dirty && flags.base === undefined ? commits?.catch(unrelated) : commits);
    if (dirty && flags.base === undefined) {
      const left = others ? ` Left out: ${others.description}. Review the branch to have them read.` : '';
      chosen = {
        target: 'uncommitted',
        description: `Your uncommitted changes, against ${short(head.commit)}.${left}`,
        against: head,
        origin: files,
      };
    } else if (others) {
      chosen = {
        ...others,
        description: `${others.description}.${dirty ? ' Left out: your uncommitted changes.' : ''}`.replace(/^t/, 'T'),
      };
    } else {
      const none =
        flags.base === undefined
          ? 'no uncommitted changes, and no commits beyond a default branch'
          : `no changes against ${flags.base}`;
      throw new UsageError([`There is nothing to review: ${none}.`, ...notices].join(' '));
    }
  }

  // Whoever wrote the commits below the target, their code would run with it.
  const range = (
    others ??
    (found.head && input.file !== undefined
      ? await commitsOf(repository, head, branch, undefined).catch(unrelated)
      : undefined)
  )?.commits;
  const log = range ? await logOf(repository, range) : [];
  const otherAuthors = await otherAuthorsIn(repository, log);
  const { target, description, against, copy, origin } = chosen;
  const intent = chosen.commits === undefined ? undefined : messagesOf(log);
  const job: ReviewJob = { workflow: 'review', target, description, against, copy, plan, intent, otherAuthors };
  return { job, origin, notices };
}

/** The file is shown as new, so that all of it is in the diff. One from outside the repository joins the snapshot. */
async function oneFile(repository: Repository, file: string, files: Target['origin']): Promise<Chosen> {
  const text = readText(file);
  if (!text.trim()) throw new UsageError(`${file} is empty, so there is nothing to review.`);
  const real = realPath(file);
  const inside = real.startsWith(join(repository.checkout, '/'));
  const path = inside ? pathInCheckout(repository.checkout, real, 'The file') : `(outside)/${basename(real)}`;
  const known = inside && (await repository.bytes(files.base.tree, path));
  const tree = known
    ? files.base.tree
    : await withFiles(repository, files.base.tree, [{ path, content: readFileSync(file) }]);
  const base = known ? files.base : await repository.commit(tree, [files.base.commit], `Add ${path}`);
  const against = await repository.commit(await withoutFiles(repository, tree, [path]), [], `Without ${path}`);
  const target = /\.(md|markdown|txt)$/i.test(path) && looksLikePlan(text, basename(path)) ? 'plan' : 'file';
  return {
    target,
    description: `The ${target} ${path}, as it is on disk.`,
    copy: !known,
    against,
    origin: { ...files, base },
  };
}

/** The branch against its merge base, or a range. Undefined if it changes nothing. */
async function commitsOf(
  repository: Repository,
  head: CodeVersion,
  branch: string | undefined,
  base: string | undefined,
): Promise<Chosen | undefined> {
  const [from, to] = base?.split(/\.{2,3}/) ?? [];
  const resolved = async (name: string) => {
    const version = name.includes('\n') ? undefined : await repository.resolve(name);
    if (!version) throw new UsageError(`"${name}" names no commit here.`, { option: 'base' });
    return version;
  };
  const tip = to ? await resolved(to) : head;
  const other =
    from === undefined
      ? await nearestOf(repository, await defaultBranches(repository, branch), tip.commit)
      : from || 'HEAD';
  if (other === undefined) return undefined;
  const shown = other.replace(/^refs\/(heads|remotes)\//, '');
  const fork = await repository.git.text(['merge-base', (await resolved(other)).commit, tip.commit], { accept: [1] });
  if (!fork)
    throw new UsageError(
      `${shown} and ${to ?? 'HEAD'} have no commit in common here. In a shallow clone, run: git fetch --unshallow`,
    );
  const against = await resolved(fork);
  if (against.tree === tip.tree) return undefined;

  const commits = `${fork}..${tip.commit}`;
  const count = counted(Number(await repository.git.text(['rev-list', '--count', commits, '--'])), 'commit');
  const name = to ?? (branch ? `the branch ${branch}` : 'the detached HEAD');
  // Fixes to a range can land only if it ends where the checked-out branch does.
  const origin = { base: tip, target: 'branch' as const, branch: tip.commit === head.commit ? branch : undefined };
  const description = `${to ? `the range ${base ?? ''}` : name} (${count}), against its merge base with ${shown}, ${short(fork)}`;
  return { target: to === undefined ? 'branch' : 'range', description, against, origin, commits };
}
