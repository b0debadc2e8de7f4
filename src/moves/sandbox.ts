// How the programs that are started in a worktree are confined.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Worktree } from '../git/worktree.js';
import { Halt } from '../model/outcome.js';
import type { Settings } from '../model/settings.js';
import type { RefusedWrite } from '../process/sandbox/refused-write.js';
import type { Sandbox } from '../process/sandbox/rules.js';
import type { SystemSandbox } from '../process/sandbox/system.js';
import { projectEnvironment } from '../project/dependencies.js';
import type { Run } from './run.js';
import { gitSettingsFor } from './sandbox/git-settings.js';
import { fileAccess, hiddenVariables, type Allowed, type Confined } from './sandbox/policy.js';

/** What to start a program with. */
export interface Confinement {
  sandbox?: Sandbox;
  env: Record<string, string | undefined>;
}

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

function allowedBy(entries: readonly string[], checkout: string): Allowed {
  const pathOf = (entry: string) => resolve(checkout, entry.replace(/^~(?=$|[\\/])/, homedir()));
  return {
    variables: entries.filter((entry) => VARIABLE_NAME.test(entry)),
    paths: entries.filter((entry) => !VARIABLE_NAME.test(entry)).map(pathOf),
  };
}

export async function confinementOf(
  system: SystemSandbox,
  settings: Pick<Settings, 'allow' | 'confinement' | 'projectFolders'>,
  worktree: Worktree,
  who: Confined,
): Promise<Confinement> {
  const { repository } = worktree;
  const allowed = allowedBy(settings.allow ?? [], repository.checkout);
  const env = {
    ...projectEnvironment(worktree.path, repository.checkout, settings.projectFolders),
    ...hiddenVariables(who, allowed, settings.confinement === 'none'),
  };
  if (!system.works) return { env };
  const { hiddenFiles, env: forGit } = await gitSettingsFor(worktree, allowed.paths);
  const access = fileAccess(who, worktree, { allowed, hiddenFiles, projectFolders: settings.projectFolders ?? [] });
  const sandbox = { ...access, overlay: worktree.slot.overlayToMount(), confine: system.confine };
  return { env: { ...env, ...forGit }, sandbox };
}

/** Where there is no sandbox, the run notes that, so that its verdict says so. */
export async function confine(run: Run, worktree: Worktree, who: Confined): Promise<Confinement> {
  const system = await run.sandbox();
  if (!system.works && run.state.unconfined === undefined) {
    const text = `There was no sandbox (${system.reason}), so gates and commands ran with your rights. ${system.remedy}`;
    run.record({ type: 'ran-unconfined', text });
  }
  return confinementOf(system, run.state.settings, worktree, who);
}

/** No fixer can mend this, so the user is told. */
export function haltAtRefusedWrite(what: string, { path, allow }: RefusedWrite): Halt {
  const message =
    `${what} tried to write to ${path}, and the sandbox refused. ` +
    `If it should be able to, add ${allow} to "allow" in your configuration, then resume.`;
  const halt = new Halt('ERROR', 'WRITE_REFUSED', message);
  halt.outcome.toAllow = allow;
  return halt;
}
