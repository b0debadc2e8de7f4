import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { flagsSchema } from '../model/flags.js';
import { OPTIONS, spell } from '../model/options.js';
import { type Flags } from '../model/settings.js';
import { replaceFile } from './files.js';
import { configFolder } from './paths.js';
import { readText } from './text.js';

const KEYS = flagsSchema.keyof().options;

const userConfigFile = (): string => join(configFolder(), 'config.yaml');

/** `gate` may also be a table from names to lines. */
const gatesByName = z.record(z.string(), z.string());

/** The schema of config.yaml. Keys are spelled as the flags are, and a list of one may be written as its item. */
export function configSchema() {
  const entries = KEYS.map((key): [string, z.ZodType] => {
    const { help, list } = OPTIONS[key];
    const value = flagsSchema.shape[key].unwrap();
    const forms = key === 'gate' ? [z.string(), value, gatesByName] : [z.string(), value];
    return [spell(key), (list ? z.union(forms) : value).optional().describe(help)];
  });
  return z.strictObject(Object.fromEntries(entries));
}

export async function parseConfig(text: string, name: string): Promise<Flags> {
  const { parseYaml } = await import('./yaml.js');
  const toFlags = (config: Record<string, unknown>): unknown =>
    Object.fromEntries(
      KEYS.filter((key) => spell(key) in config).map((key) => {
        const table = key === 'gate' ? gatesByName.safeParse(config.gate).data : undefined;
        const value = table ? Object.entries(table).map(([name, line]) => `${name}=${line}`) : config[spell(key)];
        return [key, OPTIONS[key].list ? [value].flat() : value];
      }),
    );
  return parseYaml(text, name, configSchema().transform(toFlags).pipe(flagsSchema));
}

export async function readUserConfig(): Promise<Flags> {
  const file = userConfigFile();
  return existsSync(file) ? parseConfig(readText(file), file) : {};
}

/** Sets keys, or removes those given as undefined, keeping the user's comments and other keys. */
export async function saveConfig(file: string, changes: Flags): Promise<string> {
  if (existsSync(file)) await parseConfig(readText(file), file); // a file with a mistake is reported, not rewritten
  const { editYaml } = await import('./yaml.js');
  const entries = KEYS.filter((key) => key in changes).map((key) => [spell(key), changes[key]] as const);
  replaceFile(file, editYaml(existsSync(file) ? readText(file) : '', entries));
  return file;
}

export const saveUserConfig = (changes: Flags): Promise<string> => saveConfig(userConfigFile(), changes);
