// What follows a landing. Each part can be done twice, since a crash may come between them.
import { existsSync } from 'node:fs';
import { deleteBranches, isUntouched, readBranches, setRef } from '../../git/branches.js';
import { Git } from '../../git/git.js';
import { isTryOut } from '../../git/try-out.js';
import { messageOf } from '../../model/errors.js';
import type { LandingRecord } from '../../model/landing.js';
import { splitRunId } from '../../model/names.js';
import type { Outcome } from '../../model/outcome.js';
import { reduce } from '../../model/reducer.js';
import { hasLanded, headOf, trackOf } from '../../model/state.js';
import { renderMarkdown } from '../../reports/markdown.js';
import { masked } from '../../reports/masked.js';
import type { Run } from '../run.js';

/** Once nothing is left to land, keeps the loop's commits and removes its branches. Returns the tag, if one was made. */
export async function tidyUp(run: Run, landing: LandingRecord, outcome: Outcome): Promise<string | undefined> {
  const main = trackOf(run.state);
  const after = structuredClone(run.state);
  for (const event of [{ type: 'landed', landing } as const, { type: 'ended', outcome } as const])
    reduce(after, { ...event, at: Date.now() });
  if (!main || !hasLanded(after)) return undefined;
  const whatFailed = (what: string) => (error: unknown) => {
    run.notice(`The change landed, but ${what}. ${messageOf(error)}`);
    return undefined;
  };
  await setRef(run.repository, run.keptRef('landed'), headOf(main).commit)
    .then(() => removeBranches(run))
    .catch(whatFailed('its loop branch could not be removed'));
  if (!run.state.settings.tag || landing.target !== 'branch') return undefined;
  return tag(run, landing.after, landing.override, renderMarkdown(masked(after))).catch(
    whatFailed('it could not be tagged'),
  );
}

/** Puts the report on the landed commit. An override is never called approved. */
async function tag({ repository, state }: Run, commit: string, override: boolean, report: string): Promise<string> {
  const stem = `${splitRunId(state.id)?.feature ?? ''}-${override ? 'override' : 'approved'}`;
  const env = await repository.identity();
  const args = ['tag', '--annotate', '--no-sign', '--cleanup=verbatim', '--file=-'];
  for (let name = stem, tries = 0; ; tries++) {
    const { code, stderr } = await repository.git.run([...args, name, commit], { input: report, env, accept: [128] });
    if (code === 0) return name;
    const lines = await repository.git.text([
      'for-each-ref',
      '--format=%(refname:lstrip=2) %(*objectname)',
      `refs/tags/${stem}*`,
    ]);
    const taken = new Map(lines.split('\n').map((line) => [line.split(' ')[0], line.split(' ')[1]]));
    const ours = [...taken].find(([, target]) => target === commit)?.[0];
    if (ours && state.starts > 1) return ours;
    if (!taken.has(name) || tries > 20) throw new Error(stderr);
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  }
}

/** Removes the run's branches, except one that the user has moved or is working on. */
export async function removeBranches(run: Run): Promise<void> {
  const { repository, state } = run;
  const ours = Object.entries(state.published).map(([name, commit]) => ({ name, commit }));
  if (ours.every(({ name, commit }) => isUntouched(repository, name, commit))) return deleteBranches(repository, ours);
  const all = await readBranches(repository, `loop/${splitRunId(state.id)?.feature ?? ''}`);
  const branches = all.filter(({ name }) => name in state.published);
  const gone = [];
  for (const branch of branches) {
    const { name, commit, folder } = branch;
    // A worktree for trying the change keeps its files, and only lets go of the branch.
    const free =
      commit === state.published[name] &&
      (!folder ||
        !existsSync(folder) ||
        (isTryOut(branch) && (await new Git(folder).test(['checkout', '--quiet', '--detach']))));
    if (free) gone.push(branch);
    else run.notice(`${name} was kept, since you have it checked out or have added to it.`);
  }
  await deleteBranches(repository, gone);
}
