// All that one version of a project checks: what its CI runs, and what its own files add to that.
import type { Check, Source } from './check.js';
import type { CiFiles } from './ci.js';
import { examine } from './examine.js';
import { missingProgram } from './installed.js';
import { type Candidate, isDoneBy, sharesTests } from './overlap.js';
import { projectChecks } from './projects.js';

const WORKFLOW_FOLDERS = ['.github/workflows', '.gitea/workflows', '.forgejo/workflows'];

async function ciFilesOf(source: Source): Promise<CiFiles> {
  const root = await source.namesIn('.');
  const listed = await Promise.all(
    WORKFLOW_FOLDERS.filter((folder) => root.some((name) => folder.startsWith(`${name}/`))).map(async (folder) =>
      (await source.namesIn(folder)).filter((name) => /\.ya?ml$/.test(name)).map((name) => `${folder}/${name}`),
    ),
  );
  return {
    workflows: listed.flat(),
    gitlab: root.find((name) => name === '.gitlab-ci.yml'),
    preCommit: root.find((name) => name === '.pre-commit-config.yaml'),
  };
}

async function readCi(source: Source): Promise<{ checks: Check[]; isWhole: boolean; hooks: string }> {
  const files = await ciFilesOf(source);
  if (files.workflows.length === 0 && !files.gitlab && !files.preCommit)
    return { checks: [], isWhole: true, hooks: '' };
  const { ciChecks } = await import('./ci.js');
  return { ...(await ciChecks(source, files)), hooks: (files.preCommit && (await source.read(files.preCommit))) ?? '' };
}

/** Examines in place, since checks refer to those that they need. */
const examined = (source: Source, checks: readonly Check[]): Promise<Candidate[]> =>
  Promise.all(checks.map(async (check) => Object.assign(check, await examine(source, check.folder, check.line))));

/** A script that publishes is never run. A linter that is only inferred need not be installed. */
async function withObstacle(source: Source, check: Candidate): Promise<Candidate> {
  if (check.purpose === 'publish') return { ...check, obstacle: { type: 'publishes', why: 'deploys or publishes' } };
  const program =
    check.basis === 'inferred' && check.kind === 'check' ? await missingProgram(source, check.commands) : undefined;
  return program
    ? { ...check, obstacle: { type: 'not-installed', why: `needs ${program}, which is not installed` } }
    : check;
}

/** Builds come first, as a check that does not say what it needs waits for those before it. */
export async function candidatesOf(
  source: Source,
  workdir: string,
): Promise<{ candidates: Candidate[]; folders: string[] }> {
  const [ci, project] = await Promise.all([readCi(source), projectChecks(source, workdir)]);
  const [fromCi, suggested] = await Promise.all([examined(source, ci.checks), examined(source, project.checks)]);
  const running = fromCi.filter(({ obstacle }) => !obstacle);
  const blocked = fromCi.filter(({ obstacle }) => obstacle?.type === 'secret' || obstacle?.type === 'service');
  // Tests that CI runs with a tool that is missing may yet run in the plain way.
  const lacking = fromCi.filter(({ obstacle, kind }) => obstacle?.type === 'not-installed' && kind !== 'test');
  // Where CI is known in full and tests the project, it alone says which tools count.
  const ciDecides = ci.isWhole && running.some(({ kind, basis }) => kind === 'test' && basis === 'ci');
  const hooks = running.some(({ line }) => /\b(pre-commit|prek) run/.test(line)) ? ci.hooks : '';
  const isHook = ({ commands }: Candidate) =>
    commands.every(({ tool }) => tool && hooks.includes(`id: ${tool.name.replace(' ', '-')}`));

  const added = suggested.filter(
    (check) =>
      !(check.basis === 'inferred' && (ciDecides || isHook(check) || isDoneBy(lacking, check))) &&
      !isDoneBy(running, check) &&
      !sharesTests(blocked, check),
  );
  const own = await Promise.all(added.map((check) => withObstacle(source, check)));
  const isBuild = ({ kind }: Candidate) => kind === 'build';
  return {
    candidates: [...own.filter(isBuild), ...fromCi, ...own.filter((it) => !isBuild(it))],
    folders: project.folders,
  };
}
