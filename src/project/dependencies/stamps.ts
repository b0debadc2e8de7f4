import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { digest } from '../../store/hash.js';
import { parseJson } from '../text.js';
import { realPathOf, remove, signatureOf, textOf } from './disk.js';
import type { Site, Supply } from './site.js';

const MAKESHIFT_MS = 15 * 60_000;

const stampSchema = z.object({
  inputs: z.string(),
  look: z.string(),
  made: z.array(z.string()),
  built: z.array(z.string()),
  /** What `built` was made from. */
  tree: z.string(),
  until: z.number().optional(),
});
const stampsSchema = z.record(z.string(), stampSchema).catch({});

type Stamp = z.infer<typeof stampSchema>;

const pathsOf = (stamps: readonly Stamp[]): string[] => stamps.flatMap(({ made, built }) => [...made, ...built]);

const lookOf = ({ worktree }: Site, { look }: Supply, built: readonly string[]): string =>
  digest([look(), built.map((path) => signatureOf(join(worktree, path)))]);

const holds = (site: Site, supply: Supply, stamp: Stamp): boolean =>
  stamp.inputs === digest(supply.inputs) &&
  (stamp.built.length === 0 || stamp.tree === site.tree) &&
  Date.now() < (stamp.until ?? Infinity) &&
  pathsOf([stamp]).every((path) => existsSync(join(site.worktree, path))) &&
  stamp.look === lookOf(site, supply, stamp.built);

/** A path that the tree now tracks, or that lies behind a link, is no longer set-up's to remove. */
async function removeBuilt({ worktree, files }: Site, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const folder = dirname(join(worktree, path));
    const isTracked = (await files()).some((file) => `${file}/`.startsWith(`${path}/`));
    if (!isTracked && realPathOf(folder) === folder) await remove(join(worktree, path));
  }
}

/** Provides each supply that the stamp file does not show to be in place, and gives the paths of them all. */
export async function refresh(
  supplies: readonly Supply[],
  site: Site,
  stampFile: string,
  copied: readonly string[],
): Promise<string[]> {
  const old = stampsSchema.parse(parseJson(textOf(stampFile)));
  const stamps: typeof old = {};
  for (const supply of supplies) {
    const stamp = old[supply.name];
    const isOutdated = supply.followsOthers === true && Object.keys(stamps).length < supplies.indexOf(supply);
    if (stamp && !isOutdated && holds(site, supply, stamp)) stamps[supply.name] = stamp;
  }
  const stale = supplies.filter(({ name }) => !(name in stamps));
  if (stale.length === 0) return pathsOf(Object.values(stamps));

  // The old stamps go first, so that work which is cut short is not taken for finished.
  await mkdir(dirname(stampFile), { recursive: true });
  await writeFile(stampFile, JSON.stringify(stamps));
  await removeBuilt(
    site,
    stale.flatMap(({ name }) => old[name]?.built ?? []),
  );
  for (const { name, inputs, provide } of stale) {
    const { made, built = [], makeshift } = await provide([...copied, ...pathsOf(Object.values(stamps))]);
    const until = makeshift ? Date.now() + MAKESHIFT_MS : undefined;
    stamps[name] = { inputs: digest(inputs), look: '', made, built, tree: site.tree, until };
  }
  // One supply's scripts may have written among another's files.
  for (const supply of supplies) {
    const stamp = stamps[supply.name];
    if (stamp) stamp.look = lookOf(site, supply, stamp.built);
  }
  await writeFile(stampFile, JSON.stringify(stamps));
  return pathsOf(Object.values(stamps));
}
