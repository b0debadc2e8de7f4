// Packs the extension, and opens a window of a VS Code that has it installed.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { messageOf } from '../../../src/model/errors.js';
import { startCodeServer } from './code-server.js';
import { findDesktop, startDesktop } from './desktop.js';
import type { Host, Installation, Window } from './host.js';

export const projectRoot = fileURLToPath(new URL('../../..', import.meta.url));

export interface LaunchOptions {
  /** A folder, or a .code-workspace file. */
  open: string;
  /** The editor's home folder. Programs in its `bin` are on the PATH. */
  home: string;
  env?: Record<string, string | undefined>;
  settings?: Record<string, unknown>;
  /** Further .vsix files to install. */
  packages?: string[];
}

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.tips.enabled': false,
  // What the browser draws itself, a test can see and click.
  'window.dialogStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'window.menuStyle': 'custom',
  'files.simpleDialog.enable': true,
  'terminal.integrated.gpuAcceleration': 'off',
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'comments.openView': 'never',
  'editor.minimap.enabled': false,
  'git.openRepositoryInParentFolders': 'never',
  // Nothing goes to the network.
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'remote.autoForwardPorts': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
};

let scratch: string | undefined;

/** A new folder that goes when the tests end. */
export function temporaryFolder(name: string): string {
  if (!scratch) {
    const folder = (scratch = mkdtempSync(join(tmpdir(), 'editor-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(scratch, `${name}-`));
}

let packed: Promise<string> | undefined;

function packedExtension(): Promise<string> {
  return (packed ??= (async () => {
    const file = join(temporaryFolder('package'), 'adversarial-loop.vsix');
    await execa(process.execPath, [join(projectRoot, 'scripts/package.mjs'), file]);
    return file;
  })());
}

/** Packs a small extension that helps a test. */
export async function packedHelper(folder: URL): Promise<string> {
  const { createVSIX } = await import('@vscode/vsce');
  const packagePath = join(temporaryFolder('helper'), 'helper.vsix');
  const relaxed = { dependencies: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd: fileURLToPath(folder), packagePath, ...relaxed });
  return packagePath;
}

let running: { key: string; host: Host; userData: string } | undefined;

/** Windows with the same home folder, variables and packages share one installation, which is slow to start. */
export async function launch({ open, settings, ...rest }: LaunchOptions): Promise<Window> {
  const key = JSON.stringify([rest.home, rest.env ?? {}, rest.packages ?? []]);
  if (running?.key !== key) {
    await quit();
    const installation = await install(rest);
    running = { key, host: await start(installation), userData: installation.userData };
  }
  // A server reads machine-scoped settings from a file of their own.
  for (const scope of ['User', 'Machine']) {
    mkdirSync(join(running.userData, scope), { recursive: true });
    writeFileSync(join(running.userData, scope, 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  }
  // Text that the last window left unsaved would come back.
  for (const folder of ['Backups', 'User/Backups'])
    rmSync(join(running.userData, folder), { recursive: true, force: true });
  return running.host.open(open);
}

/** What the newest window's extension host has logged. */
export function extensionHostLog(): string {
  const folder = join(running?.userData ?? '', 'logs');
  const logs = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((it) =>
    /ext(host|Host)\.log$/.test(it),
  );
  const newest = logs.map((it) => join(folder, it)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
  return newest === undefined ? '' : readFileSync(newest, 'utf8');
}

/** Ends what `launch` left running for the next window. */
export async function quit(): Promise<void> {
  await running?.host.stop();
  running = undefined;
}

async function install({ home, env, packages = [] }: Omit<LaunchOptions, 'open'>): Promise<Installation> {
  const folder = temporaryFolder('vscode');
  return {
    packages: [await packedExtension(), ...packages],
    userData: join(folder, 'user'),
    extensions: join(folder, 'extensions'),
    env: environment(home, env),
  };
}

/** The desktop program where there is a screen for it and it can be had, unless TEST_EDITOR says otherwise. */
async function start(options: Installation): Promise<Host> {
  const { TEST_EDITOR, DISPLAY, WAYLAND_DISPLAY } = process.env;
  const hasScreen = process.platform !== 'linux' || Boolean(DISPLAY ?? WAYLAND_DISPLAY);
  if (TEST_EDITOR === 'desktop') return startDesktop(await findDesktop(), options);
  if (TEST_EDITOR === 'code-server' || !hasScreen) return startCodeServer(options);
  return findDesktop().then(
    (program) => startDesktop(program, options),
    (error: unknown) => {
      console.warn(`VS Code could not be downloaded (${messageOf(error)}), so code-server stands in.`);
      return startCodeServer(options);
    },
  );
}

const KEPT = /^(LANG|LC_.*|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|TMPDIR|TE?MP|SystemRoot|windir|ComSpec|PATHEXT)$/i;

/** None of the user's configuration, keys or agents. */
function environment(home: string, extra: LaunchOptions['env']): Record<string, string> {
  const all: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name))),
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    PATH: [join(home, 'bin'), pathWithoutAgents()].join(delimiter),
    GIT_CONFIG_NOSYSTEM: '1',
    npm_config_update_notifier: 'false',
    ...extra,
  };
  return Object.fromEntries(Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

const AGENTS = ['codex', 'claude', 'gemini', 'opencode', 'pi', 'copilot', 'agent', 'cursor-agent'];

function pathWithoutAgents(): string {
  const clean = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => existsSync(folder) && !readdirSync(folder).some((file) => AGENTS.includes(parse(file).name)));
  // An agent often shares its folder with Node.
  const tools = temporaryFolder('tools');
  for (const name of ['node', 'npm', 'git']) {
    const program = which.sync(name);
    if (!which.sync(name, { nothrow: true, path: clean.join(delimiter) }))
      symlinkSync(program, join(tools, parse(program).base));
  }
  return [tools, ...clean].join(delimiter);
}
