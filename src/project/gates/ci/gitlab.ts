// The jobs that GitLab CI runs for a merge request.
import * as z from 'zod';
import { LIMITS } from '../../../model/limits.js';
import type { Source } from '../check.js';
import { conditionsSchema, runsForMergeRequest } from './gitlab-rules.js';
import { DEPLOYING, type Job, limitsByName, needingService, onlyInCi, type Pipeline, unknownJob } from './job.js';
import { groupedByWork, product } from './matrix.js';
import { readYaml, scalar } from './yaml.js';

type Table = Record<string, unknown>;

const tableOf = (value: unknown): Table | undefined => z.record(z.string(), z.unknown()).safeParse(value).data;
const listOf = (value: unknown): unknown[] => [value ?? []].flat(LIMITS.ciDepth);

const lines = z.preprocess(listOf, z.array(scalar));
const variables = z
  .record(z.string(), z.union([scalar, z.object({ value: scalar }).transform((it) => it.value)]).catch(''))
  .catch({});
const service = z.union([z.string(), z.object({ name: z.string() }).transform((it) => it.name)]);

const jobSchema = conditionsSchema.extend({
  before_script: lines.catch([]),
  script: lines,
  stage: z.string().catch(''),
  variables,
  tags: z.array(z.string()).catch([]),
  services: z.array(service).catch([]),
  environment: z.unknown().optional(),
  parallel: z.object({ matrix: z.array(z.record(z.string(), z.unknown())) }).catch({ matrix: [{}] }),
});

/** Tables are merged at every level, and anything else is replaced. */
function merged(under: Table, over: Table): Table {
  const both = Object.entries(over).map(([key, value]): [string, unknown] => {
    const [lower, upper] = [tableOf(under[key]), tableOf(value)];
    return [key, lower && upper ? merged(lower, upper) : value];
  });
  return { ...under, ...Object.fromEntries(both) };
}

/** A file with those of this repository that it includes. `missing` collects the others. */
async function withIncludes(source: Source, file: string, seen: Set<string>, missing: string[]): Promise<Table> {
  seen.add(file);
  const own = tableOf(readYaml(await source.read(file)));
  if (!own) missing.push(file);
  let all: Table = {};
  for (const entry of listOf(own?.include)) {
    const local = z
      .string()
      .safeParse(tableOf(entry)?.local ?? entry)
      .data?.replace(/^\.?\//, '');
    if (local === undefined)
      missing.push(
        Object.values(tableOf(entry) ?? {})
          .map(String)
          .join('/'),
      );
    else if (!seen.has(local)) all = merged(all, await withIncludes(source, local, seen, missing));
  }
  return merged(all, own ?? {});
}

/** A job with what it extends and refers to. */
function definitionOf(all: Table, name: string, depth = 0): Table {
  const own = depth < LIMITS.ciDepth ? (tableOf(all[name]) ?? {}) : {};
  const referred = (item: unknown) => {
    const [job, key] = z.array(z.string()).safeParse(tableOf(item)?.reference).data ?? [];
    return job === undefined ? item : key === undefined ? all[job] : definitionOf(all, job, depth + 1)[key];
  };
  const whole = Object.entries(own).map(([key, value]): [string, unknown] => [
    key,
    Array.isArray(value) ? value.flatMap(referred) : referred(value),
  ]);
  const parents = listOf(own.extends)
    .slice(0, LIMITS.ciDepth)
    .map((parent) => definitionOf(all, String(parent), depth + 1));
  return [...parents, Object.fromEntries(whole)].reduce(merged, {});
}

export async function readGitLab(source: Source, file: string): Promise<Pipeline> {
  const missing: string[] = [];
  const all = await withIncludes(source, file, new Set(), missing);
  const defaults = { before_script: all.before_script, services: all.services, ...definitionOf(all, 'default') };
  const jobs = Object.keys(all).flatMap((name): Job[] => {
    const job = name.startsWith('.')
      ? undefined
      : jobSchema.safeParse({ ...defaults, ...definitionOf(all, name) }).data;
    const own = { ...variables.parse(all.variables), ...job?.variables };
    if (!job || job.script.length === 0 || !runsForMergeRequest(job, own)) return [];
    const limits = [
      ...(job.environment === undefined ? limitsByName(`${name} ${job.stage}`) : [DEPLOYING]),
      ...(job.tags.some((tag) => /win|mac/i.test(tag)) ? [onlyInCi('needs a runner of another system')] : []),
      ...(job.services.length > 0 ? [needingService(job.services)] : []),
    ];
    const script = [...job.before_script, ...job.script].join('\n').replace(/\$\{?CI_PROJECT_DIR\}?/g, '.');
    return groupedByWork(job.parallel.matrix.flatMap(product)).map(([variant]) => ({
      foundIn: file,
      // Its image has them.
      installsTools: true,
      steps: [
        {
          title: name,
          script,
          folder: '.',
          variables: { ...own, ...variables.parse(variant) },
          limits,
          pipefail: true,
        },
      ],
    }));
  });
  const unknown = missing.map((it) => unknownJob(file, it, 'is not in this repository, or cannot be read'));
  return { jobs: [...jobs, ...unknown], isWhole: missing.length === 0 };
}
