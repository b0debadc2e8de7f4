// What an agent's program needs of the user's own files and variables, when it runs in a sandbox.
import { readFileSync } from 'node:fs';
import { platform } from '../process/platform.js';
import { pathsOf, type Location } from '../process/sandbox/homes.js';

export interface OwnFiles {
  /** Its settings, sign-in and conversations, which it can write. */
  locations: readonly Location[];
  /** What it can only read, also inside those: the user's next session would run or obey it. */
  guarded: readonly Location[];
  /** Its sign-in, where that is in the environment. */
  variables: RegExp;
}

/** Where an agent saves its sign-in on macOS, also each time that it renews it. */
export const KEYCHAIN: Location[] = platform.name === 'macos' ? ['~/Library/Keychains'] : [];

/** For an agent that works with any provider. */
export const ANY_MODEL_KEY = /_API_KEY$|^(ANTHROPIC_\w+|HF_TOKEN|COPILOT_GITHUB_TOKEN|AWS_BEARER_TOKEN_BEDROCK)$/;

/** These names in each of the folders. */
export const inEach = (folders: readonly Location[], names: readonly string[]): Location[] =>
  folders.flatMap((folder) => names.map((name) => `${folder}/${name}`));

/** The text of those files that exist. */
export function textsAt(locations: readonly Location[]): string[] {
  return pathsOf(locations).flatMap((path) => {
    try {
      return readFileSync(path, 'utf8');
    } catch {
      return []; // it is missing, or a folder
    }
  });
}

const CLOUD_SERVICE = /bedrock|vertex|foundry/i;

/** It gets its model from Amazon, Google or Microsoft, so the user's cloud credentials are its sign-in. */
export function signsInWithCloud({ guarded, variables }: OwnFiles, words: readonly string[]): boolean {
  const names = Object.keys(process.env).filter((name) => variables.test(name));
  const settings = textsAt(guarded.filter((location) => /(settings|config|opencode)\.\w+$|\.env$/.test(location)));
  return [...words, ...names, ...settings].some((text) => CLOUD_SERVICE.test(text));
}
