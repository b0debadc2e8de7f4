// The checks that a project's CI and its commit hooks make. This loads large parsers, so it is imported only for
// projects that have such files.
import type { Check, Source } from './check.js';
import { checksOfJob } from './ci/checks.js';
import { readGitHub } from './ci/github.js';
import { readGitLab } from './ci/gitlab.js';
import type { Job } from './ci/job.js';

export interface CiFiles {
  workflows: string[];
  gitlab: string | undefined;
  preCommit: string | undefined;
}

export async function ciChecks(source: Source, files: CiFiles): Promise<{ checks: Check[]; isWhole: boolean }> {
  const pipelines = [await readGitHub(source, files.workflows)];
  if (files.gitlab !== undefined) pipelines.push(await readGitLab(source, files.gitlab));
  // Most of a matrix differs only in what is left to this machine.
  const jobs = new Map<string, Job>(pipelines.flatMap((it) => it.jobs).map((job) => [JSON.stringify(job), job]));
  const checks = (await Promise.all([...jobs.values()].map((job) => checksOfJob(source, job)))).flat();

  if (files.preCommit !== undefined && !checks.some(({ line }) => /\b(pre-commit|prek) run/.test(line))) {
    const step = { title: undefined, script: 'pre-commit run --all-files', folder: '.', variables: {}, limits: [] };
    const hooks = await checksOfJob(source, { foundIn: files.preCommit, steps: [step] });
    checks.push(...hooks.map((check) => ({ ...check, basis: 'script' as const })));
  }
  return { checks, isWhole: pipelines.every(({ isWhole }) => isWhole) };
}
