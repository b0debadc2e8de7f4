// The parts of GitHub's workflow and action files that decide what runs.
import * as z from 'zod';
import { scalar, scalars } from './yaml.js';

const optional = scalar.optional().catch(undefined);
const list = z
  .union([scalar.transform((one) => [one]), z.array(scalar)])
  .optional()
  .catch(undefined);

const runDefaults = z.object({ shell: optional, 'working-directory': optional });
const defaults = z.object({ run: runDefaults }).optional().catch(undefined);
const inputs = z.record(z.string(), z.object({ default: z.unknown().optional() }).catch({})).catch({});

const shared = { name: optional, if: optional, uses: optional, env: scalars, 'continue-on-error': optional };

const stepSchema = runDefaults.extend({ ...shared, run: optional, with: scalars });
export type StepDefinition = z.infer<typeof stepSchema>;

const jobSchema = z.object({
  ...shared,
  with: z.record(z.string(), z.unknown()).catch({}),
  'runs-on': list,
  environment: z.unknown().optional(),
  strategy: z.object({ matrix: z.unknown().optional() }).catch({}),
  services: z.record(z.string(), z.object({ ports: list }).catch({})).catch({}),
  defaults,
  steps: z.array(stepSchema).default([]),
});
export type JobDefinition = z.infer<typeof jobSchema>;

const trigger = z.object({ types: list, branches: list, tags: list, inputs }).catch({ inputs: {} });
const eventNames = list.transform((names) =>
  Object.fromEntries((names ?? []).map((name) => [name, trigger.parse({})])),
);

export const workflowSchema = z.object({
  on: z.union([z.record(z.string(), trigger), eventNames]),
  env: scalars,
  defaults,
  jobs: z.record(z.string(), jobSchema),
});
export type Workflow = z.infer<typeof workflowSchema>;

export const compositeSchema = z.object({ inputs, runs: z.object({ steps: z.array(stepSchema) }) });

export const defaultsOf = (declared: z.infer<typeof inputs> = {}): Record<string, unknown> =>
  Object.fromEntries(Object.entries(declared).map(([name, input]) => [name, input.default ?? '']));
