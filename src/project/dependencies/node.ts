import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { digest } from '../../store/hash.js';
import { hasWorkspaces, LOCKFILES, type PackageManager, packageManagerOf } from '../package-json.js';
import { inFolder } from '../gates/lines.js';
import { plain } from '../text.js';
import { namesIn, realPathOf, remove, signatureOf, textOf } from './disk.js';
import { lifecycleSupply, packageIn } from './node-lifecycle.js';
import { agreesWithLockfile } from './node-locked.js';
import { removeCaches, takeUsersModules } from './node-modules.js';
import { install, type Site, type Supply } from './site.js';

/** Not the frozen kinds of install: an agent without a network can add a dependency, but cannot lock it. */
const INSTALL: Record<PackageManager, string> = {
  npm: 'npm install --no-save --include=dev --prefer-offline --no-audit --no-fund',
  pnpm: 'pnpm install --no-frozen-lockfile --prod=false --prefer-offline --config.confirmModulesPurge=false',
  yarn: 'yarn install --pure-lockfile --production=false --prefer-offline --non-interactive',
  berry: 'yarn install --no-immutable',
  bun: 'bun install --no-save',
};

const DECIDING_FIELDS =
  'dependencies devDependencies optionalDependencies peerDependencies overrides resolutions workspaces pnpm'.split(' ');

/** Each package manager rewrites its own when it installs. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];

/** What one install covers: a package, or a workspace root followed by its members. */
type Project = [root: string, ...members: string[]];

const modulesOf = (project: Project): string[] => project.map((folder) => posix.join(folder, 'node_modules'));
const lockfilesOf = ([root]: Project): string[] => [...LOCKFILES.keys()].map((name) => posix.join(root, name));

/** Leaves out scripts and versions, whose change needs no install. */
function needsOf(tree: string, project: Project): string {
  const patches = namesIn(join(tree, project[0], 'patches')).map((name) => `patches/${name}`);
  const others = ['pnpm-workspace.yaml', ...patches].map((path) => posix.join(project[0], path));
  const locks = [...lockfilesOf(project), ...others].map((path) => plain(textOf(join(tree, path)) ?? ''));
  const manifests = project.map((folder) => packageIn(tree, folder));
  return digest([locks, manifests.map((manifest) => [manifest.name, DECIDING_FIELDS.map((field) => manifest[field])])]);
}

/** A cheap look, which changes when the user installs something. */
const lookAt = (tree: string, project: Project): unknown =>
  modulesOf(project).map((modules) => [
    namesIn(join(tree, modules)).filter((name) => !name.startsWith('.')),
    INSTALL_RECORDS.map((name) => statSync(join(tree, modules, name), { throwIfNoEntry: false })?.mtimeMs),
  ]);

/** Whether the packages that the user has installed are what the worktree's project asks for. */
function areUsersRight({ worktree, checkout }: Site, project: Project, manager: PackageManager): boolean {
  const [root] = project;
  const manifest = packageIn(worktree, root);
  const required = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  if (manager !== 'berry' && required.length === 0 && !hasWorkspaces(manifest, namesIn(join(worktree, root))))
    return true;
  return (
    ['.', ...required].every((name) => existsSync(join(checkout, root, 'node_modules', name))) &&
    needsOf(checkout, project) === needsOf(worktree, project) &&
    agreesWithLockfile(join(checkout, root), manager, manifest)
  );
}

async function provide(site: Site, project: Project): Promise<string[]> {
  const { worktree } = site;
  const [root] = project;
  const manager = packageManagerOf(packageIn(worktree, root), namesIn(join(worktree, root)));
  const isRight = areUsersRight(site, project, manager);
  for (const modules of modulesOf(project)) await takeUsersModules(site, modules, { asTheyAre: isRight });
  if (!isRight) {
    // npm would take its own record for the truth.
    await remove(join(worktree, root, 'node_modules', '.package-lock.json'));
    await install(site, inFolder(root, INSTALL[manager]), lockfilesOf(project));
  }
  return [...modulesOf(project), posix.join(root, '.pnp.cjs')].filter((path) => existsSync(join(worktree, path)));
}

/** The root, and packages such as `client/` that the user has installed or a gate runs in. */
function rootsOf({ worktree, checkout, folders }: Site, names: readonly string[]): string[] {
  const isPackage = (folder: string) =>
    existsSync(join(worktree, folder, 'package.json')) && realPathOf(join(worktree, folder)) === join(worktree, folder);
  const installed = names.filter((name) => name !== 'node_modules' && existsSync(join(checkout, name, 'node_modules')));
  const nested = [...new Set([...installed, ...folders])].filter(isPackage);
  // Without a manifest, a node_modules is still the user's to copy.
  return [...(names.includes('package.json') || existsSync(join(checkout, 'node_modules')) ? ['.'] : []), ...nested];
}

async function projectsOf(site: Site, names: readonly string[]): Promise<Project[]> {
  const projects: Project[] = [];
  for (const root of rootsOf(site, names)) {
    if (projects.some((project) => project.includes(root))) continue;
    const isWorkspace = hasWorkspaces(packageIn(site.worktree, root), namesIn(join(site.worktree, root)));
    const members = (isWorkspace ? await site.files() : [])
      .filter((path) => path.endsWith('/package.json') && !path.includes('node_modules/'))
      .map((path) => posix.dirname(path));
    projects.push([root, ...members.filter((folder) => root === '.' || folder.startsWith(`${root}/`))]);
  }
  return projects;
}

export async function nodeSupplies(site: Site, names: readonly string[]): Promise<Supply[]> {
  const { worktree, checkout } = site;
  const projects = await projectsOf(site, names);
  for (const modules of projects.flatMap(modulesOf)) await removeCaches(join(worktree, modules));
  const supplies = projects.map((project) => ({
    name: `node:${project[0]}`,
    inputs: [needsOf(worktree, project), lookAt(checkout, project)],
    look: () => modulesOf(project).map((modules) => signatureOf(join(worktree, modules))),
    provide: async () => ({ made: await provide(site, project) }),
  }));
  return [...supplies, ...lifecycleSupply(site, projects)];
}
