import { LIMITS } from '../../../model/limits.js';
import {
  hasWorkspaces,
  type Package,
  type PackageManager,
  packageManagerOf,
  parsePackage,
} from '../../package-json.js';
import type { Ecosystem, Folder, Found, Source } from '../check.js';

/** For each gate, the scripts that may do its work, best first. */
const SCRIPTS = {
  build: [/^build$/],
  test: [/^test$/, /^test:ci$/, /^test:(run|once)$/, /^test:unit$/],
  lint: [/^(lint:(ci|check)|(check|test):lint)$/, /^lint$/, /^eslint$/],
  typecheck: [/^type[-:]?check$/, /^((check|test|lint)[-:](types?|tsc?)|types:check|tsc)$/],
  format: [/^((format|fmt|prettier)[-:]check|(check|test|lint)[-:](format|fmt|prettier))$/],
};

/** Tools that have settings and are installed, for a project that has no script for them. */
const TOOLS = [
  { gate: 'lint', tool: 'eslint', settings: /^(\.eslintrc|eslint\.config\.)/, line: 'eslint .' },
  { gate: 'lint', tool: '@biomejs/biome', settings: /^biome\.jsonc?$/, line: 'biome check .' },
  { gate: 'typecheck', tool: 'typescript', settings: /^tsconfig\.json$/, line: 'tsc --noEmit' },
  { gate: 'format', tool: 'prettier', settings: /^(\.prettierrc|prettier\.config\.)/, line: 'prettier --check .' },
];

/** What `npm init` writes, and other scripts that only print something. */
const PLACEHOLDER = /^\s*(echo\b[^&;|]*((&&|;)\s*exit \d+)?|exit \d+|true)?\s*$/;

const WATCHES =
  /--watch(All)?(?![\w-]|[= ]false)|\b(tsc|mocha|rollup|webpack|vitest)\b[^&;|]* -w\b|\bnodemon\b|[ :]watch\b/;

/** Runners that can be told to run once by an argument after all the others. */
const RUN_ONCE: [RegExp, string][] = [
  [/\b(react-scripts|craco|react-app-rewired) test\b(?!.*--watchAll)[^&;|]*$/, '--watchAll=false'],
  [/\bng test\b(?!.*watch)[^&;|]*$/, '--watch=false'],
  [/\bvitest(?!\S)(?!.*\b(run|watch|w)\b)[^&;|]*$/, '--run'],
  [/\bjest\b[^&;|]* --watchAll(?![\w=])[^&;|]*$/, '--watchAll=false'],
  [/\bjest\b[^&;|]* --watch(?![\w=])[^&;|]*$/, '--watch=false'],
];

export const IN_EVERY_WORKSPACE: Record<PackageManager, string> = {
  npm: 'npm run --workspaces --if-present',
  pnpm: 'pnpm -r --if-present run',
  // Yarn 1 fails on a package that lacks the script, and npm can run its layout.
  yarn: 'npm run --workspaces --if-present',
  berry: 'yarn workspaces foreach --all --topological run',
  bun: 'bun run --filter "*"',
};

/** How each package manager starts a program that the project has installed. */
export const EXEC: Record<PackageManager, string> = {
  npm: 'npx --no --',
  pnpm: 'pnpm exec',
  yarn: 'yarn run',
  berry: 'yarn run',
  bun: 'bun run',
};

/** Undefined for a script that does nothing, or never ends. */
export function scriptLine(manager: PackageManager, name: string, script = ''): string | undefined {
  if (PLACEHOLDER.test(script)) return;
  const program = manager === 'berry' ? 'yarn' : manager;
  const line = name === 'test' && manager !== 'bun' ? `${program} test` : `${program} run ${name}`;
  const once = RUN_ONCE.find(([pattern]) => pattern.test(script))?.[1];
  if (once !== undefined) return `${line}${manager === 'npm' ? ' --' : ''} ${once}`;
  return WATCHES.test(script) ? undefined : line;
}

function fromSettings(manifest: Package, names: readonly string[], gate: string): Found[] {
  const installed = { ...manifest.dependencies, ...manifest.devDependencies };
  return TOOLS.filter((it) => it.gate === gate && it.tool in installed).flatMap(({ settings, line }) => {
    const foundIn = names.find((name) => settings.test(name));
    return foundIn ? { name: gate, line: `${EXEC[packageManagerOf(manifest, names)]} ${line}`, foundIn } : [];
  });
}

/** The names of the scripts that a workspace's packages have, as far as its patterns are plain. */
async function scriptsOfMembers(
  { read, namesIn }: Folder & Pick<Source, 'namesIn'>,
  manifest: Package,
): Promise<Set<string> | undefined> {
  const listed = (await read('pnpm-workspace.yaml')) ?? JSON.stringify(manifest.workspaces);
  const patterns = [...listed.matchAll(/(?:^ *- +['"]?|")([\w./-]+?)(\/\*)?(?:['"](?!:)|$)/gm)];
  const inside = async ([, folder = '', star]: RegExpExecArray) =>
    star ? (await namesIn(folder)).map((name) => `${folder}/${name}`) : [folder];
  const members = (await Promise.all(patterns.map(inside))).flat().slice(0, LIMITS.workspacePackages);
  const texts = (await Promise.all(members.map((folder) => read(`${folder}/package.json`)))).filter(Boolean);
  const isKnown = texts.length > 0 && members.length < LIMITS.workspacePackages && !listed.includes('**');
  return isKnown ? new Set(texts.flatMap((text) => Object.keys(parsePackage(text).scripts))) : undefined;
}

async function checks(folder: Folder & Pick<Source, 'namesIn'>): Promise<Found[]> {
  const { names, read } = folder;
  const manifest = parsePackage(await read('package.json'));
  const { scripts } = manifest;
  const manager = packageManagerOf(manifest, names);
  // pnpm also keeps a single package's settings in its workspace file.
  const isMonorepo =
    hasWorkspaces(manifest, names) && /^packages:/m.test((await read('pnpm-workspace.yaml')) ?? 'packages:');

  const inMembers = isMonorepo ? await scriptsOfMembers(folder, manifest) : new Set();

  return Object.entries(SCRIPTS).flatMap(([gate, patterns]): Found[] => {
    const candidates = patterns.flatMap((pattern) => Object.keys(scripts).filter((name) => pattern.test(name)));
    const line = candidates.map((name) => scriptLine(manager, name, scripts[name])).find(Boolean);
    if (line !== undefined) return [{ name: gate, line, foundIn: 'package.json', isScript: true }];
    const isInMembers = inMembers?.has(gate) ?? (gate === 'build' || gate === 'test');
    if (!isInMembers || gate === 'format' || WATCHES.test(scripts[gate] ?? ''))
      return isMonorepo && gate === 'typecheck' ? [] : fromSettings(manifest, names, gate);
    return [{ name: gate, line: `${IN_EVERY_WORKSPACE[manager]} ${gate}`, foundIn: 'package.json' }];
  });
}

export const node: Ecosystem = { manifest: /^package\.json$/, checks };
