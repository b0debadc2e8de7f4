import { existsSync, mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { inFolder } from '../gates/lines.js';
import { copyFolder } from './copy.js';
import { namesIn, realPathOf, remove, signatureOf, textOf } from './disk.js';
import { Relocation } from './relocation.js';
import { install, isTracked, type Site, type Supply } from './site.js';

const GEMS = 'vendor/bundle';
const OWN_GEMS = `bundle config set --local path ${GEMS}`;

/** Bundler itself holds a command to the lockfile. Gems that the user lacks are installed inside the worktree. */
export function bundlerSupply(site: Site, folder: string): Supply[] {
  const { worktree, checkout } = site;
  const at = (tree: string, path: string) => join(tree, folder, path);
  const manifests = namesIn(join(worktree, folder)).filter((name) => /^Gemfile(\.lock)?$|\.gemspec$/.test(name));
  // A Gemfile often serves only a documentation site or a mobile app's release tools.
  const isRuby =
    manifests.includes('Gemfile') &&
    ['Rakefile', 'spec', '.rubocop.yml'].some((name) => existsSync(at(worktree, name)));
  if (!isRuby) return [];

  async function provide() {
    const copiesGems = existsSync(at(checkout, GEMS)) && !(await isTracked(site, posix.join(folder, GEMS)));
    if (copiesGems) {
      mkdirSync(at(worktree, 'vendor'), { recursive: true });
      if (realPathOf(at(worktree, 'vendor')) !== at(worktree, 'vendor')) throw new Error('vendor is a link.');
      await remove(at(worktree, GEMS));
      await copyFolder(realPathOf(at(checkout, GEMS)), at(worktree, GEMS), {
        relocation: new Relocation([[checkout, worktree]]),
      });
      await site.run(inFolder(folder, OWN_GEMS));
    }
    const lockfile = posix.join(folder, 'Gemfile.lock');
    await install(site, inFolder(folder, `(bundle check || (${OWN_GEMS} && bundle install))`), [lockfile]);
    return {
      made: [GEMS, '.bundle'].filter((path) => existsSync(at(worktree, path))).map((path) => posix.join(folder, path)),
    };
  }
  const inputs = manifests.map((name) => textOf(at(worktree, name)));
  return [{ name: `bundler:${folder}`, inputs, look: () => signatureOf(at(worktree, GEMS)), provide }];
}
