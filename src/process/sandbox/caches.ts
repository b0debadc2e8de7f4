// Where package managers and build tools keep what they download. Programs on PATH and settings are not among it.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { pathsOf, type Location } from './homes.js';

const RUSTUP_PARTS = ['toolchains', 'downloads', 'tmp', 'update-hashes'];

/** Each with the files that show that a project needs it. */
const CACHES: [files: RegExp, locations: Location[]][] = [
  [/./, ['~/.cache', '~/.npm', '$npm_config_cache', '$NPM_CONFIG_CACHE', '$PRE_COMMIT_HOME']],
  [/^package\.json$/, ['$COREPACK_HOME']],
  [/^pnpm-/, ['~/.local/share/pnpm/store', '~/.local/state/pnpm', '$PNPM_HOME/store', '$npm_config_store_dir']],
  [/^yarn\.lock$/, ['~/.yarn/berry', '$YARN_CACHE_FOLDER', '$YARN_GLOBAL_FOLDER']],
  [/^bun\.lock/, ['~/.bun/install/cache', '$BUN_INSTALL_CACHE_DIR']],
  [/^deno\./, ['$DENO_DIR']],
  [/^(pyproject\.toml|setup\.py|requirements.*)$/, ['$PIP_CACHE_DIR', '$POETRY_CACHE_DIR', '$UV_CACHE_DIR']],
  [/^uv\.lock$/, ['~/.local/share/uv/python', '$UV_PYTHON_INSTALL_DIR']],
  [/^go\.(mod|work)$/, ['~/go/pkg', '$GOPATH/pkg', '$GOMODCACHE', '$GOCACHE']],
  [/^Cargo\.toml$/, ['~/.cargo/registry', '~/.cargo/git', '$CARGO_HOME/registry', '$CARGO_HOME/git']],
  [/^rust-toolchain/, RUSTUP_PARTS.flatMap((part) => [`~/.rustup/${part}`, `$RUSTUP_HOME/${part}`])],
  [/^pom\.xml$/, ['~/.m2/repository', '~/.m2/wrapper']],
  [/\.gradle(\.kts)?$/, ['~/.gradle', '$GRADLE_USER_HOME']],
  [/\.sbt$/, ['~/.ivy2', '~/.sbt']],
  [/\.(slnx?|[cf]sproj)$/, ['~/.nuget', '~/.dotnet', '~/.local/share/NuGet', '$NUGET_PACKAGES', '$DOTNET_CLI_HOME']],
  [/^Gemfile$/, ['~/.bundle/cache', '~/.local/share/gem']],
  [/^composer\.json$/, ['$COMPOSER_HOME/cache', '$COMPOSER_CACHE_DIR']],
  [/^mix\.exs$/, ['~/.hex', '~/.mix']],
  [/^pubspec\.yaml$/, ['~/.pub-cache', '$PUB_CACHE']],
];

/** Only some set-ups have these, and making one could change where its tool looks. */
const OCCASIONAL: Location[] = [
  ...['~/Library/Caches', '~/Library/pnpm/store', '~/Library/Developer/Xcode/DerivedData', '~/.swiftpm'],
  ...['~/.pnpm-store', '~/.node-gyp', '~/.gem', '~/.composer/cache', '~/.local/share/hatch'],
  ...['~/.ccache', '$CCACHE_DIR', '~/.kotlin', '~/.konan', '~/.conan2'],
];

/** A sandbox can only open a folder that exists, so those that the projects in these folders need are made. */
export function packageCaches(projects: readonly string[]): string[] {
  const fileNames = projects.flatMap(namesIn);
  for (const [files, locations] of CACHES)
    if (fileNames.some((name) => files.test(name))) pathsOf(locations, [homedir()]).forEach(makeFolder);
  return pathsOf([...CACHES.flatMap(([, locations]) => locations), ...OCCASIONAL]).filter((path) => existsSync(path));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return []; // the change has removed that project
  }
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch {
    // It is a file, or the user cannot write there even without a sandbox.
  }
}
