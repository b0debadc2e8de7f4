import { homedir, userInfo } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** A path that starts with `~/` or `$VARIABLE`, or is absolute. */
export type Location = string;

const STANDARD_FOLDERS = {
  '~/.config': 'XDG_CONFIG_HOME',
  '~/.cache': 'XDG_CACHE_HOME',
  '~/.local/share': 'XDG_DATA_HOME',
  '~/.local/state': 'XDG_STATE_HOME',
};

/** First the one that `HOME` names. Some programs, such as ssh and Java, go by the account's instead. */
export function homeFolders(): string[] {
  try {
    return [...new Set([homedir(), userInfo().homedir])];
  } catch {
    return [homedir()]; // in a container, a user may have no account
  }
}

/** Every path that the locations may stand for on this machine. */
export function pathsOf(locations: readonly Location[], homes = homeFolders()): string[] {
  return locations.flatMap(withStandardVariable).flatMap((location) => {
    if (location.startsWith('~/')) return homes.map((home) => join(home, location.slice(2)));
    const [, name, rest = ''] = /^\$(\w+)(.*)$/.exec(location) ?? [];
    if (name === undefined) return [location];
    const value = process.env[name] ?? '';
    return isAbsolute(value) ? [join(value, rest)] : [];
  });
}

function withStandardVariable(location: Location): Location[] {
  const [folder, variable] = Object.entries(STANDARD_FOLDERS).find(([it]) => `${location}/`.startsWith(`${it}/`)) ?? [];
  return folder ? [`$${variable}${location.slice(folder.length)}`, location] : [location];
}
