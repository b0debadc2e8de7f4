// The desktop VS Code, which @vscode/test-electron downloads.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execa } from 'execa';
import { _electron } from 'playwright-core';
import { testCache } from '../../support/conda.js';
import { WINDOW, type Host, type Installation, type Window } from './host.js';

/** The program's path. VSCODE_EXECUTABLE names one that is installed already. */
export const findDesktop = async (): Promise<string> =>
  process.env.VSCODE_EXECUTABLE ?? downloadAndUnzipVSCode({ cachePath: join(testCache, 'vscode') });

export async function startDesktop(executablePath: string, installation: Installation): Promise<Host> {
  const { packages, userData, extensions, env } = installation;
  const folders = [`--user-data-dir=${userData}`, `--extensions-dir=${extensions}`];
  const install = packages.flatMap((file) => ['--install-extension', file]);
  await execa(resolveCliPathFromVSCodeExecutablePath(executablePath), [...folders, ...install], {
    env,
    extendEnv: false,
  });

  return {
    open(path) {
      rmSync(join(userData, 'User/workspaceStorage'), { recursive: true, force: true });
      return openWindow(executablePath, [...folders, path], env);
    },
    stop: () => Promise.resolve(),
  };
}

async function openWindow(executablePath: string, args: string[], env: Installation['env']): Promise<Window> {
  const application = await _electron.launch({
    executablePath,
    // Without this mark, VS Code would take PATH from the user's login shell, agents and all.
    env: { ...env, VSCODE_CLI: '1' },
    args: [
      '--no-sandbox',
      '--disable-updates',
      '--disable-workspace-trust',
      '--use-inmemory-secretstorage',
      '--skip-welcome',
      '--skip-release-notes',
      ...args,
    ],
  });
  const page = await application.firstWindow();
  await page.setViewportSize(WINDOW);
  return { page, close: () => application.close() };
}
