import { posix } from 'node:path';
import { LIMITS } from '../../../model/limits.js';
import type { Source } from '../check.js';
import { installsTools, isHelper, lineOfAction } from './actions.js';
import { type Context, interpolate, isUnresolved, mayHold, secretsIn } from './expressions.js';
import { compositeSchema, defaultsOf, type StepDefinition } from './github-schema.js';
import { DEPLOYING, type Limit, needingSecrets, needingService, onlyInCi, SERVICE_NAME, type Step } from './job.js';
import { type Combination, UNUSUAL_TOOLCHAIN } from './matrix.js';
import { isServiceVariable } from './services.js';
import { readYaml } from './yaml.js';

export const WORKSPACE = '$GITHUB_WORKSPACE';

const VARIABLE_FOR_LATER_STEPS = /^\s*echo "?(\w+)=([^"$`\\\n]*)"? *>> *"?\$\{?GITHUB_ENV/gm;
const FILES_OF_THE_RUNNER = /"?\$\{?GITHUB_(ENV|OUTPUT|PATH|STEP_SUMMARY)\}?"?/g;

const resolved = (values: Record<string, string>, context: Context): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, interpolate(value, context)]));

/** A relative path keeps a line plain, but an option's value may be read from another folder. */
function withWorkspace(script: string, folder: string): string {
  const root = posix.relative(`/${folder}`, '/');
  const movesOn = /\b(cd|pushd) /.test(script);
  return script.replace(/(="?)?\$\{?GITHUB_WORKSPACE\}?/g, (_, option: string | undefined) => {
    if (movesOn) return `${option ?? ''}$(git rev-parse --show-toplevel)`;
    return option ? `${option}$PWD${root && `/${root}`}` : root || '.';
  });
}

/** Reads the steps of one job in order, since each may change what holds for the next. */
export class StepReader {
  readonly steps: Step[] = [];
  installsTools = false;
  /** Where in CI's workspace the repository lies. */
  private checkoutPath = '.';
  private readonly exported: Record<string, string> = {};

  constructor(
    private readonly source: Source,
    private readonly limits: Limit[],
    private readonly hasServices: boolean,
    /** The same job for other versions, in which a step may run that does not run in the first. */
    private readonly others: readonly Combination[],
  ) {}

  async add(definitions: readonly StepDefinition[], outer: Context, depth = 0): Promise<void> {
    for (const step of definitions) {
      const env = { ...outer.env, ...this.exported, ...resolved(step.env, outer) };
      const contexts = [outer.matrix, ...this.others].map((matrix) => ({ ...outer, matrix, env }));
      const context = contexts.find((it) => mayHold(step.if, it));
      if (!context || interpolate(step['continue-on-error'] ?? '', context) === 'true') continue;
      const script = step.run && interpolate(step.run, context);
      const exports = context === contexts[0] ? (script?.matchAll(VARIABLE_FOR_LATER_STEPS) ?? []) : [];
      for (const [, name = '', value = ''] of exports) this.exported[name] = value;
      if (script !== undefined) this.addScript(step, script, context);
      else if (step.uses?.startsWith('./')) await this.addComposite(step, context, depth);
      else this.addAction(step, context);
    }
  }

  private addScript(step: StepDefinition, script: string, context: Context, more: Limit[] = []): void {
    const inWorkspace = (path: string) => posix.join('/', path.replace(WORKSPACE, ''));
    const directory = inWorkspace(interpolate(step['working-directory'] ?? '.', context));
    const folder = posix.relative(inWorkspace(this.checkoutPath), directory) || '.';
    const limits = [
      ...more,
      ...needingSecrets(secretsIn([script, ...Object.values(step.env)]), 'step'),
      ...this.limits,
    ];
    if (isUnresolved(script + folder) || folder.startsWith('..')) limits.push(onlyInCi('uses values that only CI has'));
    if (!/^(bash|sh)\b/.test(step.shell ?? 'bash'))
      limits.push(onlyInCi(`is written for ${step.shell ?? ''}`, [...DEPLOYING.spares]));
    const variables = Object.entries(context.env)
      .map(([name, value]) => [name, String(value)] as const)
      .filter(([name]) => !(this.hasServices && isServiceVariable(name)));
    this.steps.push({
      title: step.name && interpolate(step.name, context),
      script: withWorkspace(script.replace(FILES_OF_THE_RUNNER, '/dev/null'), folder),
      folder,
      variables: Object.fromEntries(variables),
      limits,
      pipefail: step.shell === 'bash',
    });
  }

  private async addComposite(step: StepDefinition, context: Context, depth: number): Promise<void> {
    const read = (name: string) => this.source.read(posix.join(step.uses ?? '', name));
    const action = compositeSchema.safeParse(readYaml((await read('action.yml')) ?? (await read('action.yaml')))).data;
    if (!action || depth >= LIMITS.ciDepth) {
      this.addAction(step, context);
      return;
    }
    const inputs = { ...defaultsOf(action.inputs), ...resolved(step.with, context) };
    await this.add(action.runs.steps, { ...context, inputs }, depth + 1);
  }

  private addAction(step: StepDefinition, context: Context): void {
    const [action = '', version = ''] = (step.uses ?? '').toLowerCase().split('@');
    const inputs = resolved(step.with, context);
    const line = lineOfAction(action, inputs);
    if (line !== undefined || !isHelper(action)) {
      const inItsFolder = {
        ...step,
        name: step.name ?? (line === undefined ? action.split('/')[1] : undefined),
        'working-directory': posix.join(this.checkoutPath, inputs['working-directory'] ?? '.'),
      };
      this.addScript(
        inItsFolder,
        line ?? action,
        context,
        line === undefined ? [onlyInCi('is an action that only CI can run')] : [],
      );
    }
    const service = SERVICE_NAME.exec(action)?.[0];
    if (service !== undefined) this.limits.push(needingService([service]));
    this.installsTools ||= installsTools(action);
    if (action === 'actions/checkout' && inputs.repository === undefined) this.checkoutPath = inputs.path ?? '.';
    else if (action === 'actions/checkout') this.limits.push(onlyInCi('needs another repository', ['build', 'check']));
    if (action === 'actions/download-artifact')
      this.limits.push(onlyInCi('needs the files of another job', [...DEPLOYING.spares]));
    if (action.includes('toolchain') && UNUSUAL_TOOLCHAIN.test(inputs.toolchain ?? version))
      this.limits.push(onlyInCi(`needs the toolchain ${inputs.toolchain ?? version}`));
  }
}
