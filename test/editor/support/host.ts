import type { Page } from 'playwright-core';

export interface Installation {
  /** The .vsix files to install. */
  packages: string[];
  /** Holds User/settings.json. */
  userData: string;
  extensions: string;
  env: Record<string, string>;
}

/** An installed VS Code, which shows one window at a time. */
export interface Host {
  /** Opens a folder or a .code-workspace file, in a window that remembers nothing of the one before. */
  open(path: string): Promise<Window>;
  stop(): Promise<void>;
}

export interface Window {
  page: Page;
  /** Ends the window's extension host too. */
  close(): Promise<void>;
}

export const WINDOW = { width: 1400, height: 900 };

/** Generous, since a loaded machine is slow; a passing test never waits it out. */
export const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 60_000);
