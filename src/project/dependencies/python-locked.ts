import * as z from 'zod';
import type { Folder } from '../gates/check.js';
import { normalName, requirementsOf } from '../python-requirements.js';
import { parseToml } from '../text.js';
import { namesIn } from './disk.js';

const lockSchema = z.object({
  package: z.array(
    z.object({
      name: z.string(),
      version: z.string().optional(),
      source: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
});

/** The first folder that has a package is the one that Python takes it from. */
export function installedIn(folders: readonly string[]): Map<string, string | undefined> {
  const records = folders
    .flatMap(namesIn)
    .map((entry) => /^([^-]+)(?:-([^-]+?))?(?:-py.*)?\.(?:dist-info|egg-info|egg-link)$/.exec(entry) ?? []);
  return new Map(
    records.reverse().flatMap(([, name, version]) => (name ? [[normalName(name), version] as const] : [])),
  );
}

const plainVersion = (version: string): string => version.replace(/\+.*/, '').replace(/(\.0)+$/, '');
const compare = (one: string, other: string): number =>
  plainVersion(one).localeCompare(plainVersion(other), 'en', { numeric: true });

/** How the packages in these folders differ from what the project asks for, as a sentence. */
export async function disagreementOf({ names, read }: Folder, folders: readonly string[]): Promise<string | undefined> {
  const installed = installedIn(folders);
  for (const { name, isEssential, exactly, atLeast } of await requirementsOf(names, read)) {
    const version = installed.get(name);
    if (isEssential && !installed.has(name)) return `${name} is not installed.`;
    if (version && exactly && compare(version, exactly) !== 0)
      return `${name} ${version} is installed, not ${exactly}.`;
    if (version && atLeast && compare(version, atLeast) < 0)
      return `${name} ${version} is installed, not ${atLeast} or later.`;
  }
  const lock = lockSchema.safeParse(parseToml((await read('uv.lock')) ?? (await read('poetry.lock')))).data;
  // The project's own packages are in the lockfile too. A package may be locked once for each version of Python.
  const published = lock?.package.filter(({ source }) => source === undefined || 'registry' in source) ?? [];
  for (const [name, version] of installed) {
    const locked = published.flatMap((it) => (normalName(it.name) === name ? (it.version ?? []) : []));
    if (version && locked.length > 0 && !locked.some((it) => compare(it, version) === 0))
      return `${name} ${version} is installed, but ${locked.join(' or ')} is locked.`;
  }
  return undefined;
}
