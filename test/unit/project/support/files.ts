import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import type { ReadFile } from '../../../../src/model/change.js';
import type { Source } from '../../../../src/project/gates/check.js';

export type Files = Record<string, string>;

export const reader =
  (files: Files): ReadFile =>
  (path) =>
    Promise.resolve(Object.hasOwn(files, path) ? files[path] : undefined);

/** These files as a version of a project, in a checkout where nothing is installed. */
export function sourceOf(files: Files): Source {
  const paths = Object.keys(files);
  const namesIn = (folder: string) =>
    paths.flatMap((path) =>
      folder === '.' || path.startsWith(`${folder}/`) ? (posix.relative(folder, path).split('/')[0] ?? []) : [],
    );
  return {
    checkout: join(tmpdir(), 'no such checkout'),
    namesIn: (folder) => Promise.resolve([...new Set(namesIn(folder))]),
    existing: (some) => Promise.resolve(some.filter((path) => paths.includes(path))),
    read: reader(files),
  };
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** Call inside `describe`. Gives a maker of folders that are removed after the suite. */
export function scratchFolders(): () => string {
  const made: string[] = [];
  after(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));
  return () => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'adversarial-project-')));
    made.push(folder);
    return folder;
  };
}

/** Call inside `describe`. Gives a setter of this process's variables, which are put back after each test. */
export function temporaryVariables(): (variables: Record<string, string>) => void {
  const before = new Map<string, string | undefined>();
  afterEach(() => {
    for (const [name, value] of before) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
    before.clear();
  });
  return (variables) => {
    for (const name of Object.keys(variables)) if (!before.has(name)) before.set(name, process.env[name]);
    Object.assign(process.env, variables);
  };
}
