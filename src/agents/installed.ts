// Which agents this machine has, and which of them to seat.
import { resolve } from 'node:path';
import which from 'which';
import type { Flags } from '../model/settings.js';
import { EDITOR_MODEL } from './editor-mailbox.js';
import { KNOWN_AGENTS } from './known-agents.js';
import { installedAs, located } from './locate.js';
import { obstacleTo } from './obstacles.js';

export const NO_AGENT = 'No agent is configured, and none was found.';

export const HOW_TO_GET_AN_AGENT = `Install one and sign in to it:
  npm install -g @anthropic-ai/claude-code    then run: claude
  npm install -g @openai/codex                then run: codex
Gemini CLI, opencode, GitHub Copilot CLI, Cursor and pi serve too; "adversarial doctor" shows how to get each.
Or name any command with --dev-cmd and --review-cmd, or pick an editor's model with "Choose agents" in VS Code.`;

const SEATS_TO_FILL = 3;

/** The first few agents that can work. Each question starts a program, so no more are asked than needed. */
async function firstReady(names: readonly string[], count: number): Promise<string[]> {
  if (count === 0 || names.length === 0) return [];
  const asked = names.slice(0, count);
  const obstacles = await Promise.all(asked.map((name) => obstacleTo([name])));
  const ready = asked.filter((_, index) => obstacles[index] === undefined);
  return [...ready, ...(await firstReady(names.slice(count), count - ready.length))];
}

/** With two agents the reviewer's also arbitrates, since the builder's should not rule on its own work. */
export async function detectSeats(): Promise<Pick<Flags, 'devCmd' | 'reviewCmd' | 'arbiterCmd'> | undefined> {
  const installed = KNOWN_AGENTS.flatMap((agent) => installedAs(agent) ?? []);
  // If none can work, the first is seated all the same, so that the check of the seats says what it lacks.
  const [devCmd = installed[0], second, third] = await firstReady(installed, SEATS_TO_FILL);
  if (!devCmd) return undefined;
  const reviewer = second ?? devCmd;
  return { devCmd, reviewCmd: [reviewer], arbiterCmd: third ?? reviewer };
}

/** The command's program exists. A relative path is looked for from `cwd`. */
export function isRunnable(words: readonly string[], cwd: string): boolean {
  if (words[0] === EDITOR_MODEL) return true;
  const program = located(words[0] === 'acp' ? words.slice(1) : words)?.[0]?.replaceAll('{workdir}', () => cwd);
  if (!program) return false;
  return which.sync(/[/\\]/.test(program) ? resolve(cwd, program) : program, { nothrow: true }) !== null;
}
