// Where package managers and build tools keep what they download. Programs on PATH and settings are not among it.
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathsOf, type Location } from './homes.js';

/** By the program whose presence shows that they may be needed. */
const CACHES: Record<string, Location[]> = {
  git: ['~/.cache'],
  npm: ['~/.npm', '$npm_config_cache', '$NPM_CONFIG_CACHE', '$COREPACK_HOME'],
  pnpm: ['~/.local/share/pnpm/store', '~/.local/state/pnpm', '$PNPM_HOME/store', '$npm_config_store_dir'],
  yarn: ['~/.yarn/berry', '$YARN_CACHE_FOLDER', '$YARN_GLOBAL_FOLDER'],
  bun: ['~/.bun/install/cache', '$BUN_INSTALL_CACHE_DIR'],
  deno: ['$DENO_DIR'],
  python3: ['$PIP_CACHE_DIR', '$POETRY_CACHE_DIR', '$PRE_COMMIT_HOME'],
  uv: ['~/.local/share/uv/python', '$UV_CACHE_DIR', '$UV_PYTHON_INSTALL_DIR'],
  hatch: ['~/.local/share/hatch'],
  go: ['~/go/pkg', '$GOPATH/pkg', '$GOMODCACHE', '$GOCACHE'],
  cargo: ['~/.cargo/registry', '~/.cargo/git', '$CARGO_HOME/registry', '$CARGO_HOME/git'],
  rustup: ['toolchains', 'downloads', 'tmp', 'update-hashes'].flatMap((it) => [
    `~/.rustup/${it}`,
    `$RUSTUP_HOME/${it}`,
  ]),
  java: ['~/.m2/repository', '~/.m2/wrapper', '~/.gradle', '$GRADLE_USER_HOME'],
  sbt: ['~/.ivy2', '~/.sbt'],
  dotnet: ['~/.nuget', '~/.dotnet', '~/.local/share/NuGet', '$NUGET_PACKAGES', '$DOTNET_CLI_HOME'],
  bundle: ['~/.bundle/cache', '~/.gem', '~/.local/share/gem'],
  composer: ['$COMPOSER_HOME/cache', '$COMPOSER_CACHE_DIR'],
  mix: ['~/.hex', '~/.mix'],
  dart: ['~/.pub-cache', '$PUB_CACHE'],
  ccache: ['$CCACHE_DIR'],
};

/** Only some set-ups have these, so they are never made. */
const OCCASIONAL: Location[] = [
  ...['~/Library/Caches', '~/Library/pnpm/store', '~/Library/Developer/Xcode/DerivedData', '~/.swiftpm'],
  ...['~/.pnpm-store', '~/.node-gyp', '~/.composer/cache', '~/.ccache', '~/.kotlin', '~/.konan', '~/.conan2'],
];

/** A sandbox can only open a folder that exists, so those of the tools that are installed are made. */
export function packageCaches(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  for (const [program, locations] of Object.entries(CACHES)) {
    const missing = pathsOf(locations, [homedir()]).filter((path) => !existsSync(path));
    if (missing.length > 0 && folders.some((folder) => existsSync(join(folder, program)))) missing.forEach(makeFolder);
  }
  return pathsOf([...Object.values(CACHES).flat(), ...OCCASIONAL]).filter((path) => existsSync(path));
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch {
    // It is a file, or the user cannot write there even without a sandbox.
  }
}
