// Whether GitLab runs a job for a merge request, in the request's own pipeline or in that of its branch.
import * as z from 'zod';
import { mayHold } from './expressions.js';
import { scalar } from './yaml.js';

const refs = z
  .union([z.array(scalar), z.object({ refs: z.array(scalar) }).transform((it) => it.refs)])
  .optional()
  .catch(undefined);
const outcome = { when: z.string().optional().catch(undefined), allow_failure: z.unknown().optional() };

export const conditionsSchema = z.object({
  ...outcome,
  rules: z
    .array(z.object({ ...outcome, if: scalar.optional() }))
    .optional()
    .catch(undefined),
  only: refs,
  except: refs,
});
type Conditions = z.infer<typeof conditionsSchema>;

const BRANCH = { CI_DEFAULT_BRANCH: 'main', CI_COMMIT_REF_NAME: 'change' };
const PIPELINES = [
  {
    refs: ['merge_requests'],
    variables: {
      ...BRANCH,
      CI_PIPELINE_SOURCE: 'merge_request_event',
      CI_MERGE_REQUEST_ID: '1',
      CI_MERGE_REQUEST_IID: '1',
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
      CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: 'change',
    },
  },
  { refs: ['branches', 'pushes'], variables: { ...BRANCH, CI_PIPELINE_SOURCE: 'push', CI_COMMIT_BRANCH: 'change' } },
];

const PATTERN_TEST = /\$\{?(\w+)\}? *([=!])~ *\/((?:[^/\\]|\\.)*)\/i?/g;

/** A repository's pattern is never run. It is taken for a list of plain words, or for "anything". */
function matches(value: string | undefined, pattern: string): boolean {
  const words = pattern.replace(/[\^$()]/g, '').split('|');
  return value !== undefined && words.some((word) => /^\.[*+]$/.test(word) || value.startsWith(word));
}

/** GitLab's comparisons are GitHub's in another spelling, but for patterns, which are settled first. */
function holds(condition: string | undefined, variables: Record<string, string | undefined>): boolean {
  const settle = (_: string, name: string, sign: string, pattern: string) =>
    String(matches(variables[name], pattern) === (sign === '='));
  const expression = condition
    ?.replace(PATTERN_TEST, settle)
    .replace(/\$\{?(\w+)\}?/g, 'env.$1')
    .replaceAll('"', "'");
  return mayHold(expression, { env: variables, github: {}, runner: {}, matrix: {}, inputs: {} });
}

const mustPass = ({ when, allow_failure }: Pick<Conditions, 'when' | 'allow_failure'>): boolean =>
  allow_failure !== true && !/^(never|manual|on_failure)$/.test(when ?? '');

export function runsForMergeRequest(job: Conditions, own: Record<string, string>): boolean {
  return PIPELINES.some(({ refs: names, variables }) => {
    const isNamed = (list: string[]) => list.some((name) => names.includes(name));
    if (!job.rules) return mustPass(job) && isNamed(job.only ?? names) && !isNamed(job.except ?? []);
    const rule = job.rules.find((it) => holds(it.if, { ...own, ...variables }));
    return (
      rule !== undefined &&
      mustPass({ when: rule.when ?? job.when, allow_failure: rule.allow_failure ?? job.allow_failure })
    );
  });
}
