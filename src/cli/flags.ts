// Between the table of options and commander.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { OPTIONS, spell } from '../model/options.js';
import type { Flags } from '../model/settings.js';

const NOT_FOR_FOLLOWING = ['base', 'fix', 'push', 'post', 'includeUncommitted'];
const NUMERIC = ['n', 'seconds', 'dollars'];

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function toNumber(value: string): number {
  if (value.trim() === '' || !Number.isFinite(Number(value))) throw new InvalidArgumentError('It must be a number.');
  return Number(value);
}

/** Adds the options that a workflow takes; with none named, all of them. */
export function addFlags(command: Command, workflow?: string): Command {
  // Following a pull request is a review with fixes, less the options that choose what to review and what comes of it.
  const follows = workflow === 'follow';
  for (const [key, { help, value, list, only }] of Object.entries(OPTIONS)) {
    if (follows && NOT_FOR_FOLLOWING.includes(key)) continue;
    if (workflow && only && !only.includes(follows ? 'review' : workflow)) continue;
    const name = spell(key);
    const option = new Option(`--${name}${value ? ` <${value}>` : ''}`, help);
    if (list) option.argParser(collect);
    else if (value && NUMERIC.includes(value)) option.argParser(toNumber);
    command.addOption(option);
    // Every switch can be turned the other way, against configuration or on a resume.
    if (!value) command.addOption(new Option(`--${name.startsWith('no-') ? name.slice(3) : `no-${name}`}`).hideHelp());
  }
  return command;
}

/** The options that were typed. */
export function flagsOf(command: Command): Flags {
  const entries = Object.keys(OPTIONS).flatMap((key): [string, unknown][] => {
    const negated = spell(key).startsWith('no-');
    const attribute = new Option(`--${spell(key)}`).attributeName();
    const value: unknown = command.getOptionValue(attribute);
    // `review --pr 7` names what to review, and is not the switch that `run --pr` is.
    if (key === 'pr' && typeof value === 'string') return [];
    return command.getOptionValueSource(attribute) === 'cli' ? [[key, negated ? !value : value]] : [];
  });
  return Object.fromEntries(entries);
}
