// A fresh clone's install runs the project's own `postinstall` and `prepare`, which often build from its source.
import { join } from 'node:path';
import { IN_EVERY_WORKSPACE } from '../gates/ecosystems/node.js';
import { inFolder } from '../gates/lines.js';
import { type Package, packageManagerOf, parsePackage } from '../package-json.js';
import { commandsOf } from '../shell.js';
import { namesIn, textOf } from './disk.js';
import { type Site, type Supply, untrackedIn } from './site.js';

export const packageIn = (tree: string, folder: string): Package =>
  parsePackage(textOf(join(tree, folder, 'package.json')));

/** Commands that only set up git hooks or download a browser, which no gate needs again. */
const BUILDS_NOTHING =
  /husky|lefthook|simple-git-hooks|is-ci|hooksPath|^(true|echo|exit)\b|(playwright|cypress) install/;

const builds = (script = ''): boolean =>
  commandsOf(script).some((command) => !BUILDS_NOTHING.test(command.map(({ text }) => text).join(' ')));

function linesFor(worktree: string, [root = '.', ...members]: readonly string[]): string[] {
  const manifest = packageIn(worktree, root);
  const manager = packageManagerOf(manifest, namesIn(join(worktree, root)));
  if (/^ignore-scripts *= *true/m.test(textOf(join(worktree, root, '.npmrc')) ?? '')) return [];
  const scripts = manager === 'berry' ? ['postinstall'] : ['postinstall', 'prepare'];
  const inMembers = scripts.filter((name) =>
    members.some((folder) => builds(packageIn(worktree, folder).scripts[name])),
  );
  return [
    ...inMembers.map((name) => `${IN_EVERY_WORKSPACE[manager]} ${name}`),
    ...scripts
      .filter((name) => builds(manifest.scripts[name]))
      .map((name) => `${manager === 'berry' ? 'yarn' : manager} run ${name}`),
  ].map((line) => inFolder(root, line));
}

/** Each project is a root followed by its workspace's members. */
export function lifecycleSupply(site: Site, projects: readonly (readonly string[])[]): Supply[] {
  const lines = projects.flatMap((project) => linesFor(site.worktree, project));
  const provide = async (others: readonly string[]) => {
    for (const line of lines) await site.run(line);
    return { made: [], built: await untrackedIn(site, others) };
  };
  return lines.length > 0
    ? [{ name: 'install scripts', inputs: site.tree, look: () => [], followsOthers: true, provide }]
    : [];
}
