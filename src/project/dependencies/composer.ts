import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { inFolder } from '../gates/lines.js';
import { parseJson, plain } from '../text.js';
import { copyFolder } from './copy.js';
import { realPathOf, remove, signatureOf, textOf } from './disk.js';
import { Relocation } from './relocation.js';
import { install, isTracked, type Site, type Supply } from './site.js';

const packages = z.array(z.object({ name: z.string(), version: z.string() })).catch([]);
const listSchema = z.object({ packages, 'packages-dev': packages }).catch({ packages: [], 'packages-dev': [] });

/** Both the lockfile and the record of an install list packages in this way. */
function versionsIn(file: string): string {
  const list = listSchema.parse(parseJson(textOf(file)));
  return [...list.packages, ...list['packages-dev']]
    .map(({ name, version }) => `${name} ${version}`)
    .sort()
    .join();
}

/** The user's `vendor` is copied, and Composer installs if that is not what the project asks for. */
export function composerSupply(site: Site, folder: string): Supply[] {
  const { worktree, checkout } = site;
  const at = (tree: string, path: string) => join(tree, folder, path);
  const manifestIn = (tree: string) => plain(textOf(at(tree, 'composer.json')) ?? '');
  if (manifestIn(worktree) === '') return [];
  const vendor = posix.join(folder, 'vendor');
  const [locked, installed] = [
    versionsIn(at(worktree, 'composer.lock')),
    versionsIn(at(checkout, 'vendor/composer/installed.json')),
  ];

  async function provide() {
    if (await isTracked(site, vendor)) return { made: [] };
    await remove(at(worktree, 'vendor'));
    const isThere = existsSync(at(checkout, 'vendor/autoload.php'));
    if (isThere)
      await copyFolder(realPathOf(at(checkout, 'vendor')), at(worktree, 'vendor'), {
        relocation: new Relocation([[checkout, worktree]]),
      });
    const isRight = isThere && manifestIn(checkout) === manifestIn(worktree) && (locked === '' || locked === installed);
    if (!isRight)
      await install(site, inFolder(folder, 'composer install --no-interaction --no-progress'), [
        posix.join(folder, 'composer.lock'),
      ]);
    return { made: [vendor] };
  }
  return [
    {
      name: `composer:${folder}`,
      inputs: [manifestIn(worktree), locked, installed],
      look: () => signatureOf(at(worktree, 'vendor')),
      provide,
    },
  ];
}
