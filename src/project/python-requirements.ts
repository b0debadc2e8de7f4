// What a Python project needs in order to run and be checked.
import * as z from 'zod';
import type { ReadFile } from '../model/change.js';
import { isRequirements } from './python.js';
import { parseToml } from './text.js';

/** The usual names of the extras, groups and files that hold test runners and linters. */
const FOR_CHECKS = /^(dev\w*|test\w*|lint\w*|typ(es|ing|echeck)|mypy|style|checks?|qa|ci)$/;

const texts = z.array(z.string().catch('')).catch([]);
const groups = z.record(z.string(), texts).catch({});
const poetryTable = z.object({ dependencies: z.record(z.string(), z.unknown()) }).catch({ dependencies: {} });

const pyprojectSchema = z.object({
  project: z.object({ dependencies: texts, 'optional-dependencies': groups }).optional(),
  'dependency-groups': groups,
  tool: z.object({ poetry: z.object({ group: z.record(z.string(), poetryTable).catch({}) }).optional() }).optional(),
});

const pyprojectOf = (text: string | undefined) => pyprojectSchema.safeParse(parseToml(text)).data;
const forChecks = (table: Record<string, string[]> = {}) =>
  Object.entries(table).filter(([name]) => FOR_CHECKS.test(name));

/** The extras and groups that set-up installs, and what those groups hold. */
export function extrasAndGroupsOf(text: string | undefined): { extras: string[]; groups: string[]; grouped: string[] } {
  const pyproject = pyprojectOf(text);
  const chosen = forChecks(pyproject?.['dependency-groups']);
  return {
    extras: forChecks(pyproject?.project?.['optional-dependencies']).map(([name]) => name),
    groups: chosen.map(([name]) => name),
    grouped: chosen.flatMap(([, lines]) => lines).filter(Boolean),
  };
}

export const requirementFilesOf = (names: readonly string[]): string[] =>
  names.filter(
    (name) =>
      isRequirements(name) &&
      name.split(/[._-]/).every((word) => /^(requirements|txt)$/.test(word) || FOR_CHECKS.test(word)),
  );

export const normalName = (name: string): string => name.toLowerCase().replace(/[._-]+/g, '-');

interface Requirement {
  name: string;
  /** The project cannot run without it. */
  isEssential: boolean;
  exactly?: string | undefined;
  atLeast?: string | undefined;
}

function parsed(lines: readonly string[], isEssential: boolean): Requirement[] {
  return lines.flatMap((line) => {
    const [, name, rest = ''] = /^\s*([A-Za-z\d][\w.-]*)(?![\w.+:/-])([^#]*)/.exec(line) ?? [];
    if (name === undefined) return [];
    // One with a marker may be for another system.
    if (rest.includes(';')) return { name: normalName(name), isEssential: false };
    const versionAfter = (sign: string) => new RegExp(`${sign} *([\\w.!+]+)(?![\\w.!+*])`).exec(rest)?.[1];
    return { name: normalName(name), isEssential, exactly: versionAfter('=='), atLeast: versionAfter('[>~]=') };
  });
}

export async function requirementsOf(names: readonly string[], read: ReadFile): Promise<Requirement[]> {
  const text = await read('pyproject.toml');
  const pyproject = pyprojectOf(text);
  const forChecking = [
    ...forChecks(pyproject?.project?.['optional-dependencies']).flatMap(([, lines]) => lines),
    ...extrasAndGroupsOf(text).grouped,
    ...Object.values(pyproject?.tool?.poetry?.group ?? {}).flatMap(({ dependencies }) => Object.keys(dependencies)),
  ];
  const requirements = [...parsed(pyproject?.project?.dependencies ?? [], true), ...parsed(forChecking, false)];
  // A package's requirements.txt is for its developers.
  const isPackage = pyproject?.project !== undefined || names.includes('setup.py');
  for (const file of requirementFilesOf(names))
    requirements.push(...parsed(((await read(file)) ?? '').split('\n'), file === 'requirements.txt' && !isPackage));
  return requirements;
}
