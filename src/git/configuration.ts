// Git's configuration, as git lists it and as it is written to a file.

export interface Setting {
  /** `system`, `global`, `local`, `worktree` or `command`. */
  scope: string;
  key: string;
  value: string;
}

export const LIST_SETTINGS = ['config', '-z', '--list', '--show-scope'];

export function parseSettings(fields: readonly string[]): Setting[] {
  return fields.flatMap((entry, index) => {
    if (index % 2 === 0) return [];
    const [key = '', ...lines] = entry.split('\n');
    return { scope: fields[index - 1] ?? '', key, value: lines.length > 0 ? lines.join('\n') : 'true' };
  });
}

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

export function formatSettings(settings: readonly Pick<Setting, 'key' | 'value'>[]): string {
  const lines = settings.map(({ key, value }) => {
    const [, section = '', subsection, name = ''] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? [];
    const header = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
    return `[${header}]\n\t${name} = ${quoted(value)}\n`;
  });
  return lines.join('');
}

export const isOn = (value: string | undefined): boolean => /^(true|yes|on|1)$/i.test(value ?? '');

/** A token in a remote's address, or in a header as CI systems set it. */
export const holdsCredential = ({ key, value }: Setting): boolean =>
  key.endsWith('.extraheader') || /https?:\/\/[^/\s]+@/.test(`${key} ${value}`);
