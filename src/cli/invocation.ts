import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Launcher } from '../client/launch.js';
import { Runs } from '../client/runs.js';
import { UsageError } from '../model/errors.js';
import type { Flags } from '../model/settings.js';

export interface Invocation {
  name: string;
  args: string[];
  options: Record<string, unknown>;
  flags: Flags;
}

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const toggle = z.boolean().optional();

/** The options that belong to the command line alone, not to a run. */
const optionsSchema = z.object({
  workdir: z.string().default('.'),
  json: toggle,
  ci: toggle,
  detach: toggle,
  queue: toggle,
  resume: toggle,
  spec: text,
  issue: texts,
  /** A switch, except for a review, where it names the pull request. */
  pr: z.union([z.boolean(), z.string()]).optional(),
  message: text,
  plan: text,
  brief: text,
  findings: text,
  step: texts,
  note: text,
  finding: texts,
  update: toggle,
  question: text,
  reason: text,
  at: text,
  withdraw: text,
  only: texts,
  steps: z.union([z.boolean(), z.array(z.string())]).optional(),
  override: toggle,
  diff: toggle,
  follow: toggle,
  save: toggle,
  gates: toggle,
  unlanded: toggle,
});
export type Options = z.infer<typeof optionsSchema>;

export const optionsOf = ({ options }: Invocation): Options => optionsSchema.parse(options);

export async function openRuns({ workdir }: Options, launch: Launcher = () => undefined): Promise<Runs> {
  const runs =
    statSync(workdir, { throwIfNoEntry: false })?.isDirectory() && (await Runs.open(resolve(workdir), launch));
  if (!runs) throw new UsageError(`${resolve(workdir)} is not a folder of a git repository.`);
  return runs;
}

/** FEATURE/N as it is; else the newest run, of that feature if one is named. */
export function runNamed(runs: Runs, name: string | undefined): string {
  const bare = name?.replace(/^loop\/(?=.*\/)/, '');
  if (bare?.includes('/')) return runs.read(bare).id;
  const id = runs.list().find((run) => bare === undefined || run.id.startsWith(`${bare}/`))?.id;
  if (id === undefined)
    throw new UsageError(
      bare === undefined
        ? 'This repository has no runs yet.'
        : `There is no run of "${bare}". "adversarial list" shows them all.`,
    );
  return id;
}
