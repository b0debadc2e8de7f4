// What an agent is told leaves the machine, so its secrets are masked. It must not lead to the user's checkout either.
import { homedir } from 'node:os';
import { isAbsolute, relative } from 'node:path';
import type { Section } from '../../agents/prompt.js';
import type { RunState } from '../../model/state.js';
import { maskedData, maskSecrets, secretsOfCommands } from '../../project/secrets.js';
import { literal } from '../../project/text.js';
import { worktreesFolder } from '../../store/paths.js';

/** Turns paths in the checkout, however they are written, into those of the worktree. */
export function relocated(text: string, checkout: string, worktree: string): string {
  const fromHome = relative(homedir(), checkout);
  const isInHome = fromHome !== '' && !fromHome.startsWith('..') && !isAbsolute(fromHome);
  const spellings = [checkout, ...(isInHome ? [`~/${fromHome}`] : [])].flatMap((path) => {
    const withSlashes = path.replaceAll('\\', '/');
    return [path, withSlashes, encodeURI(withSlashes)];
  });
  // The worktrees may lie inside the checkout, and are matched first so that they stay as they are.
  const paths = [worktreesFolder(), ...spellings].map(literal).join('|');
  const whole = new RegExp(`(?<![\\w.~-])(?:${paths})(?![\\p{L}\\d_-]|\\.[\\p{L}\\d])`, 'gu');
  return text.replace(whole, (path) => (path === worktreesFolder() ? path : worktree));
}

export class Outgoing {
  readonly #known;

  constructor(
    private readonly state: RunState,
    private readonly worktree: string,
  ) {
    this.#known = secretsOfCommands(state.settings);
  }

  /** The user's own words keep their secrets: they may be what the task is about. */
  task(text: string): string {
    return relocated(text, this.state.origin.checkout, this.worktree);
  }

  section({ title, says, data }: Section): Section {
    const prepared = (text?: string) => text && this.masked(this.task(text));
    return { title, says: prepared(says), data: prepared(data) };
  }

  /** For a diff, whose paths are content. */
  masked(text: string): string {
    return maskSecrets(text, this.#known);
  }

  json(data: unknown): string {
    return JSON.stringify(maskedData(data, this.#known));
  }
}
