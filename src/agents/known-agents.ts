// The agent CLIs that have an adapter, and how to tell them in a command.
import { win32 } from 'node:path';
import { realPath } from '../store/files.js';
import { claude } from './adapters/claude.js';
import { codex } from './adapters/codex.js';
import { copilot } from './adapters/copilot.js';
import { cursor } from './adapters/cursor.js';
import { gemini } from './adapters/gemini.js';
import { opencode } from './adapters/opencode.js';
import { pi } from './adapters/pi.js';
import type { CliDefinition } from './headless/definition.js';

/** In the order in which they are seated when nothing is configured. */
export const KNOWN_AGENTS: readonly CliDefinition[] = [claude, codex, gemini, opencode, copilot, cursor, pi];

/** Programs, and the `acp` prefix, that start the one named after them, and the words of their own that may come between. */
const RUNNER = /^(npx|bunx|pnpx|npm|pnpm|yarn|bun|env|acp)$/;
const RUNNER_WORD = /^(-.*|\w+=.*|exec|dlx|x)$/s;
const RUNNER_VALUE = /^(-p|--package|-u|--unset)$/;

export const programsOf = (agent: CliDefinition): readonly string[] => agent.programs ?? [agent.name];

const programName = (word: string) =>
  win32
    .basename(word)
    .toLowerCase()
    .replace(/\.(cmd|exe|bat|ps1)$/, '');

/** How many of the first words start the program, such as three in `npx -y @openai/codex exec`. */
export function launcherLength(words: readonly string[]): number {
  let at = 0;
  while (RUNNER.test(programName(words[at] ?? ''))) {
    do at += RUNNER_VALUE.test(words[at] ?? '') ? 2 : 1;
    while (RUNNER_WORD.test(words[at] ?? ''));
  }
  return Math.min(at + 1, words.length);
}

export function recognise(words: readonly string[]): CliDefinition | undefined {
  const word = words[launcherLength(words) - 1] ?? '';
  return KNOWN_AGENTS.find((agent) => {
    if (word.replace(/(?<=.)@[^/]*$/, '') === agent.package) return true;
    if (!programsOf(agent).includes(programName(word))) return false;
    return word === win32.basename(word) || (agent.isAt?.(realPath(word)) ?? true);
  });
}
