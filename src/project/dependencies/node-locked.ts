// Whether a node_modules holds what the project asks for. Users often pull a new lockfile and forget to install.
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import * as z from 'zod';
import type { Package, PackageManager } from '../package-json.js';
import { parseJson, plain } from '../text.js';
import { namesIn, textOf } from './disk.js';

const versioned = z.object({ version: z.string().optional() }).catch({});
const npmEntry = z.object({
  version: z.string().optional(),
  optional: z.boolean().optional(),
  devOptional: z.boolean().optional(),
});
const npmLock = z.object({ packages: z.record(z.string(), npmEntry) });
const yarnIntegrity = z.object({ lockfileEntries: z.record(z.string(), z.string()) });

const versionAt = (folder: string): string | undefined =>
  versioned.parse(parseJson(textOf(join(folder, 'package.json')))).version;

function npmAgrees(root: string): boolean {
  const lock = textOf(join(root, 'npm-shrinkwrap.json')) ?? textOf(join(root, 'package-lock.json'));
  const packages = npmLock.safeParse(parseJson(lock)).data?.packages;
  if (!packages) return true;
  const isAsLocked = ([path, { version, optional, devOptional }]: [string, z.infer<typeof npmEntry>]) => {
    const installed = path.includes('node_modules/') && version !== undefined ? versionAt(join(root, path)) : version;
    return installed === version || (installed === undefined && (optional ?? devOptional ?? false));
  };
  const installedNames = namesIn(join(root, 'node_modules'))
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) =>
      name.startsWith('@') ? namesIn(join(root, 'node_modules', name)).map((it) => `${name}/${it}`) : name,
    );
  return (
    Object.entries(packages).every(isAsLocked) && installedNames.every((name) => `node_modules/${name}` in packages)
  );
}

/** For each package manager, whether the record that it keeps in node_modules fits the lockfile. With no record, it does. */
const AGREES: Record<PackageManager, (root: string, text: (path: string) => string | undefined) => boolean> = {
  npm: npmAgrees,
  pnpm(_, text) {
    const [locked, installed] = [text('pnpm-lock.yaml'), text('node_modules/.pnpm/lock.yaml')];
    return locked === undefined || installed === undefined || plain(locked).endsWith(plain(installed));
  },
  yarn(_, text) {
    const installed = yarnIntegrity.safeParse(parseJson(text('node_modules/.yarn-integrity'))).data?.lockfileEntries;
    const locked = [...(text('yarn.lock') ?? '').matchAll(/^ {2}resolved "?([^"\s]+)/gm)].map(([, address]) => address);
    const present = new Set(Object.values(installed ?? {}).filter(Boolean));
    return !installed || (locked.every((address = '') => present.has(address)) && present.size <= new Set(locked).size);
  },
  berry(_, text) {
    const locked = text('yarn.lock') ?? '';
    const installed = [
      ...(text('node_modules/.yarn-state.yml') ?? '').matchAll(/^"(.+?)@(?:virtual:\w+#)?(npm:[^"]+)":/gm),
    ];
    return installed.every(([, name, version]) => locked.includes(`resolution: "${name ?? ''}@${version ?? ''}"`));
  },
  // Bun keeps no record, and needs only a moment to check by itself.
  bun: (_, text) => (text('bun.lock') ?? text('bun.lockb')) === undefined,
};

export function agreesWithLockfile(root: string, manager: PackageManager, manifest: Package): boolean {
  const isInRange = ([name, range]: [string, string]) => {
    const version = versionAt(join(root, 'node_modules', name));
    return (
      version === undefined || validRange(range) === null || satisfies(version, range, { includePrerelease: true })
    );
  };
  const wanted = Object.entries({ ...manifest.dependencies, ...manifest.devDependencies });
  return wanted.every(isInRange) && AGREES[manager](root, (path) => textOf(join(root, path)));
}
