// Who may read and write what. docs/safety.md has the same as a table.
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { KNOWN_AGENTS } from '../../agents/known-agents.js';
import type { OwnFiles } from '../../agents/own-files.js';
import { checkoutsOf } from '../../git/checkout.js';
import type { Worktree } from '../../git/worktree.js';
import { makeFolder, packageCaches } from '../../process/sandbox/caches.js';
import * as credentials from '../../process/sandbox/credentials.js';
import { homeFolders, pathsOf } from '../../process/sandbox/homes.js';
import { rulesFor, type FileAccess, type Rule } from '../../process/sandbox/rules.js';
import { cacheFolder, configFolder, storeFolder, worktreesFolder } from '../../store/paths.js';

export type Confined =
  | { kind: 'gate' | 'set-up' }
  | { kind: 'known agent'; own: OwnFiles; signsInWithCloud: boolean }
  /** We do not know where it keeps its files, or which key it signs in with. */
  | { kind: 'plain command' };

/** What the user has opened. */
export interface Allowed {
  paths: readonly string[];
  variables: readonly string[];
}

const TEMPORARY_FOLDERS = ['/tmp', '/var/tmp', '/var/folders', '$XDG_RUNTIME_DIR'];

function hiddenFrom(who: Confined): credentials.Credentials[] {
  const { KEYS, SSH_AGENT, FORGES, CLOUDS, MODELS, KEYRING } = credentials;
  const ofAgents = [MODELS, ...KNOWN_AGENTS.map(({ own }) => ({ locations: own.locations }))];
  switch (who.kind) {
    case 'plain command':
      return [KEYS, SSH_AGENT, FORGES];
    case 'known agent':
      return [KEYS, SSH_AGENT, FORGES, ...ofAgents, ...(who.signsInWithCloud ? [] : [CLOUDS])];
    case 'set-up':
      return [KEYS, FORGES, ...ofAgents, CLOUDS, KEYRING];
    case 'gate':
      return [KEYS, SSH_AGENT, FORGES, ...ofAgents, CLOUDS, KEYRING];
  }
}

/** Variables to remove. Even with the sandbox switched off, a forge's token reaches no agent and no gate. */
export function hiddenVariables(who: Confined, allowed: Allowed, switchedOff: boolean): Record<string, undefined> {
  const hidden = switchedOff ? [credentials.FORGES] : hiddenFrom(who);
  const isOwn = (name: string) => who.kind === 'known agent' && who.own.variables.test(name);
  const names = Object.keys(process.env).filter(
    (name) =>
      hidden.some(({ variables }) => variables?.test(name)) && !isOwn(name) && !allowed.variables.includes(name),
  );
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

interface Particulars {
  allowed: Allowed;
  projectFolders: readonly string[];
  hiddenFiles: readonly string[];
}

export function fileAccess(
  who: Confined,
  worktree: Worktree,
  { allowed, projectFolders, hiddenFiles }: Particulars,
): FileAccess {
  const { repository, slot, throwaway } = worktree;
  const isPlain = who.kind === 'plain command';
  // A sandbox can neither open nor guard what does not exist.
  for (const folder of [slot.scratch, ...(isPlain ? [configFolder()] : []), ...allowed.paths]) makeFolder(folder);
  const theUsers = [...checkoutsOf(repository), repository.commonDir, configFolder(), cacheFolder(), worktreesFolder()];
  return {
    otherwise: isPlain ? 'write' : 'read',
    rules: [
      ...(isPlain ? [] : everydayRules(['.', ...projectFolders].map((it) => join(worktree.path, it)))),
      ...rulesFor('read', theUsers),
      ...rulesFor('none', pathsOf(hiddenFrom(who).flatMap(({ locations }) => locations))),
      ...rulesFor('none', isPlain ? [] : unmaskedFiles(repository.commonDir)),
      ...rulesFor('none', hiddenFiles),
      ...exceptionsFor(who),
      ...rulesFor('write', [worktree.path, throwaway.folder, slot.scratch, ...allowed.paths]),
    ],
  };
}

/** Our own files that may hold a secret: a journal or a log, and an agent's command with its key. */
const unmaskedFiles = (commonDir: string): string[] => [
  storeFolder(commonDir),
  ...['config.yaml', 'providers.yaml'].map((name) => join(configFolder(), name)),
];

function everydayRules(projects: readonly string[]): Rule[] {
  return [
    ...rulesFor('write', [tmpdir(), ...pathsOf(TEMPORARY_FOLDERS), ...packageCaches(projects)]),
    ...rulesFor('read', [...homeFolders(), ...pathsOf(credentials.DOCKER_PARTS)]),
  ];
}

function exceptionsFor(who: Confined): Rule[] {
  if (who.kind === 'set-up')
    return [
      ...rulesFor('read', pathsOf([...credentials.SSH_SETTINGS, ...credentials.SSH_AGENT.locations])),
      // In the sandbox these seem to belong to nobody, and ssh would refuse to start.
      { path: '/etc/ssh/ssh_config.d', access: 'none' },
    ];
  if (who.kind !== 'known agent') return [];
  const { locations, guarded } = who.own;
  for (const folder of pathsOf(locations, [homedir()])) if (!folder.endsWith('.json')) makeFolder(folder);
  return [...rulesFor('write', pathsOf(locations, [homedir()])), ...rulesFor('read', pathsOf(guarded, [homedir()]))];
}
