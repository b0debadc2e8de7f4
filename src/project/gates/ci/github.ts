// The jobs that GitHub Actions runs for a pull request. Gitea and Forgejo read the same files.
import { LIMITS } from '../../../model/limits.js';
import { platform } from '../../../process/platform.js';
import type { Source } from '../check.js';
import { type Context, interpolate, mayHold, secretsIn } from './expressions.js';
import { defaultsOf, type JobDefinition, type Workflow, workflowSchema } from './github-schema.js';
import { StepReader, WORKSPACE } from './github-steps.js';
import {
  DEPLOYING,
  type Job,
  type Limit,
  limitsByName,
  needingSecrets,
  needingService,
  onlyInCi,
  type Pipeline,
  unknownJob,
} from './job.js';
import { type Combination, combinationsOf, groupedByWork } from './matrix.js';
import { isServiceHere, isServiceVariable } from './services.js';
import { readYaml } from './yaml.js';

const SYSTEMS = { linux: 'Linux', macos: 'macOS', windows: 'Windows' };

/** The event by which a workflow runs for a pull request: a push counts if it is to any branch. */
function eventOf({ on: { pull_request: pull, push } }: Workflow): string | undefined {
  if (pull && (pull.types?.some((type) => type === 'opened' || type === 'synchronize') ?? true)) return 'pull_request';
  const isForAnyBranch = push?.branches?.some((pattern) => /^\*+$/.test(pattern)) ?? push?.tags === undefined;
  return push && isForAnyBranch ? 'push' : undefined;
}

function systemOf(job: JobDefinition, context: Context): string {
  const labels = interpolate(job['runs-on']?.join() ?? '', context);
  return SYSTEMS[/windows/i.test(labels) ? 'windows' : /macos/i.test(labels) ? 'macos' : 'linux'];
}

/** A job's variants for this system. What is written for Linux mostly runs anywhere, so that is the second choice. */
function variantsOf(job: JobDefinition, outer: Context): { context: Context; others: Combination[] }[] {
  const contextOf = (matrix: Combination) => ({
    ...outer,
    matrix,
    runner: { os: systemOf(job, { ...outer, matrix }) },
  });
  const all = combinationsOf(job.strategy.matrix).filter(
    (it) => interpolate(job['continue-on-error'] ?? '', contextOf(it)) !== 'true',
  );
  const on = (system: string) => all.filter((it) => contextOf(it).runner.os === system);
  const chosen = [on(SYSTEMS[platform.name]), on(SYSTEMS.linux)].find((some) => some.length > 0) ?? all.slice(0, 1);
  return groupedByWork(chosen).map(([first = {}, ...others]) => ({ context: contextOf(first), others }));
}

async function limitsOf(id: string, job: JobDefinition, { runner, env }: Context): Promise<Limit[]> {
  const absent: string[] = [];
  for (const [name, { ports = [] }] of Object.entries(job.services))
    if (!(await isServiceHere(ports))) absent.push(name);
  const isForOtherSystem = runner.os !== SYSTEMS.linux && runner.os !== SYSTEMS[platform.name];
  return [
    ...(isForOtherSystem ? [onlyInCi(`runs only on ${String(runner.os)}`)] : []),
    ...(job.environment === undefined ? limitsByName(id) : [DEPLOYING]),
    ...(absent.length > 0 ? [needingService(absent)] : []),
    ...needingSecrets(secretsIn(Object.values(env).map(String)), 'job'),
  ];
}

class WorkflowReader implements Pipeline {
  readonly jobs: Job[] = [];
  isWhole = true;

  constructor(private readonly source: Source) {}

  async read(file: string): Promise<Workflow | undefined> {
    const content = readYaml(await this.source.read(file));
    if (content === null) return undefined; // it is all comments
    const workflow = workflowSchema.safeParse(content).data;
    this.isWhole &&= workflow !== undefined;
    if (!workflow) this.jobs.push(unknownJob(file, file, 'cannot be read'));
    return workflow;
  }

  async add(file: string, workflow: Workflow, outer: Context, depth = 0): Promise<void> {
    for (const [id, job] of Object.entries(workflow.jobs)) {
      for (const { context: variant, others } of mayHold(job.if, outer) ? variantsOf(job, outer) : []) {
        const context = { ...variant, env: {} as Record<string, string> };
        const usesOwnServices = Object.keys(job.services).length > 0;
        for (const [name, value] of Object.entries({ ...workflow.env, ...job.env }))
          if (!(usesOwnServices && isServiceVariable(name))) context.env[name] = interpolate(value, context);
        if (job.uses !== undefined) await this.call(file, job, context, depth);
        else {
          const defaults = { ...workflow.defaults?.run, ...job.defaults?.run };
          const reader = new StepReader(this.source, await limitsOf(id, job, context), usesOwnServices, others);
          await reader.add(
            job.steps.map((step) => (step.run === undefined ? step : { ...defaults, ...step })),
            context,
          );
          this.jobs.push({ foundIn: file, steps: reader.steps, installsTools: reader.installsTools });
        }
      }
    }
  }

  /** A reusable workflow. */
  private async call(from: string, { uses = '', with: given }: JobDefinition, context: Context, depth: number) {
    const file = uses.slice('./'.length);
    if (!uses.startsWith('./') || depth >= LIMITS.ciDepth) {
      this.isWhole = false;
      this.jobs.push(unknownJob(from, uses, 'is defined in another repository'));
      return;
    }
    const called = await this.read(file);
    if (!called) return;
    const inputs = defaultsOf(called.on.workflow_call?.inputs);
    for (const [name, value] of Object.entries(given))
      inputs[name] = typeof value === 'string' ? interpolate(value, context) : value;
    await this.add(file, called, { ...context, inputs, env: {} }, depth + 1);
  }
}

export async function readGitHub(source: Source, files: readonly string[]): Promise<Pipeline> {
  const reader = new WorkflowReader(source);
  const workflows = await Promise.all(files.map((file) => reader.read(file)));
  for (const [at, workflow] of workflows.entries()) {
    const event = workflow && eventOf(workflow);
    if (!workflow || event === undefined) continue;
    const ref = event === 'push' ? 'refs/heads/change' : 'refs/pull/1/merge';
    const github = { event_name: event, ref, workspace: WORKSPACE, event: { [event]: { draft: false } } };
    await reader.add(files[at] ?? '', workflow, { github, runner: {}, matrix: {}, env: {}, inputs: {} });
  }
  return reader;
}
