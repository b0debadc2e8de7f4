// The commands of tox's environments. They run in the worktree's own environment, so tox need not install one for each.
import { join } from 'shlex';
import * as z from 'zod';
import { parseToml } from '../../text.js';
import type { Folder } from '../check.js';
import type { Task } from './task.js';

interface Settings {
  defaults: string[];
  /** Undefined where the environment does more than this reader knows. */
  environment: (name: string) => Omit<Task, 'name'> | undefined;
}

/** `py{39,310},lint` is three names. */
const namesIn = (list: string): string[] =>
  (list.match(/(?:[^\s,{]|\{[^}]*\})+/g) ?? []).map((name) => name.replace(/\{([^,}]*)[^}]*\}/g, '$1'));

function sectionsOf(ini: string): Map<string, Map<string, string>> {
  const sections = ini
    .replace(/^\s*[#;].*/gm, '')
    .replace(/\\\n\s*/g, '')
    .split(/^\[(.*)\][ \t]*$/m)
    .slice(1);
  const keysOf = (body = '') => [...body.matchAll(/^([\w-]+)[ \t]*[=:](.*(?:\n(?:[ \t].*|$))*)/gm)];
  return new Map(
    sections.flatMap((name, at) =>
      at % 2 === 0
        ? [
            [
              name,
              new Map(keysOf(sections[at + 1]).map(([, key = '', value = '']) => [key.replace('_', ''), value])),
            ] as const,
          ]
        : [],
    ),
  );
}

/** A line such as `lint,!py39: ruff` holds only for some environments. */
function linesFor(environment: string, value = ''): string[] {
  const factors = environment.split('-');
  const holds = (factor: string) =>
    factor.startsWith('!') ? !factors.includes(factor.slice(1)) : factors.includes(factor);
  return value.split('\n').flatMap((text) => {
    const [, condition, line = ''] = /^\s*(?:([\w.!{},-]+): +)?(.*)/.exec(text) ?? [];
    const applies = condition === undefined || namesIn(condition).some((it) => it.split('-').every(holds));
    return applies && line.trim() ? line.trim() : [];
  });
}

function fromIni(ini: string): Settings {
  const sections = sectionsOf(ini);
  const forActions = sections.get('gh-actions')?.get('python')?.replace(/^.*?:/gm, '');
  return {
    defaults: namesIn(forActions ?? sections.get('tox')?.get('envlist') ?? 'py'),
    environment(name) {
      const lines = (key: string) =>
        linesFor(name, sections.get(`testenv:${name}`)?.get(key) ?? sections.get('testenv')?.get(key));
      if (lines('changedir').length > 0) return undefined;
      const pairs = lines('setenv').map((line) => /^(\w+) *= *([^{]*)$/.exec(line) ?? []);
      const variables = Object.fromEntries(
        pairs.flatMap(([, key, value = '']) => (key ? [[key, value] as const] : [])),
      );
      return {
        lines: [...lines('commandspre'), ...lines('commands')].filter((line) => !line.startsWith('-')),
        requirements: lines('deps'),
        variables,
      };
    },
  };
}

const argument = z.union([
  z.string(),
  z.object({ replace: z.literal('posargs'), default: z.array(z.string()).default([]) }).transform((it) => it.default),
]);
const tomlEnvironment = z
  .object({ commands: z.array(z.array(argument)).optional() })
  .nullable()
  .catch(null);
const tomlSchema = z.object({
  legacy_tox_ini: z.string().optional(),
  env_list: z.array(z.string()).catch(['py']),
  env_run_base: tomlEnvironment,
  env: z.record(z.string(), tomlEnvironment).default({}),
});

function fromToml(table: unknown): Settings | undefined {
  const settings = tomlSchema.safeParse(table).data;
  if (settings?.legacy_tox_ini !== undefined) return fromIni(settings.legacy_tox_ini);
  return (
    settings && {
      defaults: settings.env_list,
      environment(name) {
        const own = settings.env[name];
        const commands = own === null ? undefined : (own?.commands ?? settings.env_run_base?.commands);
        return commands && { lines: commands.map((words) => join(words.flat().map(substituted).filter(Boolean))) };
      },
    }
  );
}

const substituted = (line: string): string =>
  line
    .replace(/\{(?:posargs|env:\w+|tty:[^:{}]*)(?::([^{}]*))?\}/g, '$1')
    .replace(/\{env_?python\}/g, 'python')
    .replace(/\{env_?bin_?dir\}\//g, '')
    .replace(/\{(toxinidir|tox_root)\}/g, '.')
    .replace(/\{env_?(tmp_?|log_?)?dir\}/g, '.tox')
    .trim();

async function settingsOf({ read }: Folder): Promise<Settings | undefined> {
  const ini = await read('tox.ini');
  if (ini?.includes('[testenv')) return fromIni(ini);
  const inProject = z
    .object({ tool: z.object({ tox: z.unknown() }) })
    .safeParse(parseToml(await read('pyproject.toml')));
  return fromToml(inProject.data?.tool.tox ?? parseToml(await read('tox.toml')));
}

/** `words` follow `tox`. Undefined if tox itself has to run. */
export async function toxTasks(words: readonly string[], folder: Folder): Promise<Task[] | undefined> {
  const settings = await settingsOf(folder);
  if (!settings || words.some((word) => /^(-c|--conf|-m|-f)$/.test(word))) return undefined;
  if (words.includes('--notest')) return [];
  const chosen = / -e ?=?(\S+)/.exec(` ${words.join(' ')}`)?.[1];
  const given = words.includes('--') && join(words.slice(words.indexOf('--') + 1));
  const tasks: Task[] = [];
  for (const name of chosen === undefined ? settings.defaults : namesIn(chosen)) {
    const environment = settings.environment(name);
    const lines = environment?.lines.map((line) =>
      substituted(given ? line.replace(/\{posargs[^{}]*\}/, () => given) : line),
    );
    if (!lines || lines.some((line) => line.includes('{'))) return undefined;
    tasks.push({ ...environment, name: /^py(py)?([\d.]|$|py)/.test(name) ? undefined : name, lines });
  }
  return tasks;
}
