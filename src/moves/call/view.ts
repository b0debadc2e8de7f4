// An agent sees the base's agent configuration, so that none can plant any for the next. Changes to it still land.
import { isAgentConfiguration } from '../../agents/configuration-paths.js';
import type { Section } from '../../agents/prompt.js';
import { differences, graft, mergeTrees, withEntries, withoutFiles } from '../../git/trees.js';
import type { CodeVersion } from '../../model/job.js';
import { trustedBaseOf } from '../../model/state.js';
import type { Run } from '../run.js';
import type { CallSpec } from './spec.js';

/** Where an editing agent finds the change's own copy of such a file, under a name that no agent loads. */
const proposalOf = (path: string): string => `.adversarial-proposed/${path}.txt`;

export interface View extends CodeVersion {
  /** If the view differs from the commit: its tree without the proposals, and the paths that have one. */
  masked?: { tree: string; proposed: string[] };
}

export async function viewOf(run: Run, { at, edit }: CallSpec): Promise<View> {
  const { repository } = run;
  const base = trustedBaseOf(run.state);
  if (!(await run.changedPaths(base.tree, at.tree)).some(({ path }) => isAgentConfiguration(path))) return at;

  const tree = await graft(repository, at.tree, base.tree, isAgentConfiguration);
  const hidden = edit
    ? (await differences(repository, tree, at.tree)).filter(({ mode }) => mode.startsWith('100'))
    : [];
  const shown = await withEntries(
    repository,
    tree,
    hidden.map((entry) => ({ ...entry, path: proposalOf(entry.path) })),
  );
  const version = await repository.commit(shown, [at.commit], "Agent configuration as it is in the run's base");
  return { ...version, masked: { tree, proposed: hidden.map(({ path }) => path) } };
}

export const proposalsSection = ({ masked }: View): Section => ({
  title: 'Agent configuration',
  says: 'The change touches these files, but you see them as they were before it. To alter the changed version, edit its copy; delete the copy to take the change back.',
  data: (masked?.proposed ?? []).map((path) => `${path}: ${proposalOf(path)}`).join('\n'),
});

/** The real tree, from what an agent has made of its view. */
export async function unmask({ repository }: Run, at: CodeVersion, view: View, captured: string): Promise<string> {
  if (!view.masked) return captured;
  const { tree: masked, proposed } = view.masked;
  const edits = new Map((await differences(repository, view.tree, captured)).map((entry) => [entry.path, entry]));
  const revised = proposed.flatMap((path) => {
    const entry = edits.get(proposalOf(path));
    return entry ? { ...entry, path } : [];
  });
  const takenBack = new Set(revised.filter(({ mode }) => mode === '000000').map(({ path }) => path));
  const ours = await graft(repository, await withEntries(repository, at.tree, revised), masked, (path) =>
    takenBack.has(path),
  );
  const theirs = await withoutFiles(repository, captured, proposed.map(proposalOf));
  // An agent that edited the old copy after all must not undo what it could not see, so both edits are kept.
  return (await mergeTrees(repository, masked, ours, theirs, { keepBoth: true })).tree;
}
