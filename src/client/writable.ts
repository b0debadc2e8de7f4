import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../model/errors.js';
import { worktreesFolder } from '../store/paths.js';

const IN_A_SANDBOX =
  'If an agent started this inside its sandbox, let it use the MCP server instead ("adversarial mcp"), which runs outside.';

const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** A run is stored in the git folder, and works in worktrees elsewhere. An agent's sandbox makes both read-only. */
export function refuseReadOnly(gitFolder: string): void {
  for (const folder of [gitFolder, nearestExisting(worktreesFolder())]) {
    try {
      accessSync(folder, constants.W_OK);
    } catch {
      throw new UsageError(`A run has to write to ${folder}, which is read-only here. ${IN_A_SANDBOX}`);
    }
  }
}
