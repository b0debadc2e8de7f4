// For a user who lacks pre-commit: the hooks whose tools can be started without it.
import { join } from 'shlex';
import * as z from 'zod';
import { readYaml } from '../ci/yaml.js';
import type { Folder } from '../check.js';
import { toolOf } from '../tools.js';
import type { Task } from './task.js';

const PRE_COMMIT_FILE = '.pre-commit-config.yaml';

const hookSchema = z.object({
  id: z.string(),
  entry: z.string().optional(),
  args: z.array(z.coerce.string()).default([]),
  language: z.string().optional(),
  pass_filenames: z.boolean().default(true),
  stages: z.array(z.string()).default(['pre-commit']),
  files: z.string().optional(),
  exclude: z.string().optional(),
});
type Hook = z.infer<typeof hookSchema>;
const configSchema = z.object({
  exclude: z.string().optional(),
  repos: z.array(z.object({ hooks: z.array(hookSchema) })),
});

/** Hooks as checks of the whole project, which rewrite nothing. */
const WHOLE_PROJECT = new Map([
  ['ruff', 'ruff check --no-fix'],
  ['ruff-check', 'ruff check --no-fix'],
  ['ruff-format', 'ruff format --check'],
  ['black', 'black --check'],
  ['isort', 'isort --check-only'],
  ['flake8', 'flake8'],
]);

function lineOf(hook: Hook, excluded: string | undefined): string | undefined {
  const args = join(hook.args.filter((word) => !word.includes('fix')));
  if (hook.entry !== undefined && !hook.pass_filenames && /^(system|script|unsupported)/.test(hook.language ?? ''))
    return `${hook.entry} ${join(hook.args)}`.trim();
  const line = WHOLE_PROJECT.get(hook.id);
  const isForSomeFiles = (hook.files ?? hook.exclude ?? excluded) !== undefined;
  return line === undefined || isForSomeFiles ? undefined : [line, args, '.'].filter(Boolean).join(' ');
}

export interface Hooks {
  tasks: Task[];
  /** The ids of the hooks that only pre-commit can run. */
  others: string[];
  /** One of those lints or checks types, or is the project's own. */
  othersMatter: boolean;
}

export async function readHooks({ read }: Folder): Promise<Hooks> {
  const config = configSchema.safeParse(readYaml(await read(PRE_COMMIT_FILE))).data;
  const hooks = (config?.repos ?? [])
    .flatMap((repo) => repo.hooks)
    .filter(({ stages }) => stages.some((stage) => /^(pre-)?commit$/.test(stage)));
  const lines = hooks.map((hook) => lineOf(hook, config?.exclude));
  const others = hooks.filter((_, at) => lines[at] === undefined);
  return {
    tasks: lines.flatMap((line, at) =>
      line === undefined ? [] : { name: hooks[at]?.language && hooks[at].id, lines: [line] },
    ),
    others: others.map(({ id }) => id),
    othersMatter:
      !config || others.some(({ id, language }) => language !== undefined || toolOf([id])?.purpose === 'check'),
  };
}
