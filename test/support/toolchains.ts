// The real package managers and test runners that projects in the tests use, installed once into the user's cache.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { condaEnvironment, testCache } from './conda.js';
import { condaFolders } from './platform.js';

/** A folder whose node_modules holds these packages. */
export async function npmPackages(...specs: string[]): Promise<string> {
  const prefix = join(testCache, `npm-${specs.join('-').replace(/[^\w.-]/g, '_')}`);
  if (existsSync(prefix)) return prefix;
  mkdirSync(testCache, { recursive: true });
  const draft = mkdtempSync(`${prefix}-`);
  try {
    await execa('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund', ...specs], { cwd: draft });
    renameSync(draft, prefix);
  } catch (error) {
    // Another test process may have been quicker.
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(prefix)) throw error;
  }
  return prefix;
}

const fromNpm = async (spec: string) => [join(await npmPackages(spec), 'node_modules', '.bin')];
const fromConda = async (name: string, specs: string[]) => condaFolders(await condaEnvironment(name, specs));
/** Being on the PATH is not enough: rustup's `cargo` is there even with no toolchain behind it. */
const works = async (program: string) => !(await execa(program, ['--version'], { reject: false })).failed;

const TOOLS = {
  pnpm: () => fromNpm('pnpm@10.18.3'),
  yarn: () => fromNpm('yarn@1.22.22'),
  berry: () => fromNpm('@yarnpkg/cli-dist@4.10.3'),
  python: () => fromConda('python', ['python=3.12', 'uv', 'poetry', 'pytest', 'pip', 'setuptools', 'wheel']),
  go: () => fromConda('go', ['go-nocgo']),
  cargo: async () => ((await works('cargo')) ? [] : fromConda('rust', ['rust'])),
  make: async () => ((await works('make')) ? [] : fromConda('make', ['make'])),
};
export type Tool = keyof typeof TOOLS;

/** What must be on the PATH for a tool, which is installed if need be. */
export const toolFolders = (tool: Tool): Promise<string[]> => TOOLS[tool]();

/** Time for a first download. */
export const INSTALL_MS = 900_000;

/** Variables that put a tool on the PATH, and keep it and the others from looking for a network. */
export async function toolEnvironment(tool?: Tool): Promise<Record<string, string>> {
  const folders = tool ? await toolFolders(tool) : [];
  return {
    PATH: [...folders, process.env.PATH].join(delimiter),
    PIP_NO_INDEX: '1',
    UV_OFFLINE: '1',
    UV_PYTHON_DOWNLOADS: 'never',
    POETRY_KEYRING_ENABLED: 'false',
    CARGO_NET_OFFLINE: 'true',
    // These two would otherwise follow a test's throwaway home folder.
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    GOCACHE: join(testCache, 'go-build'),
    GOTOOLCHAIN: 'local',
    GOPROXY: 'off',
    CGO_ENABLED: '0',
    YARN_ENABLE_NETWORK: '0',
    YARN_ENABLE_TELEMETRY: '0',
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    npm_config_update_notifier: 'false',
  };
}
