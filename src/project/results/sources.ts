import { readFileSync } from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isFailure, type Test } from '../../model/test-results.js';
import { statsOf } from '../../store/files.js';
import { literal } from '../text.js';

const stemOf = (path: string): string => posix.basename(path, posix.extname(path));

/** The files of a worktree, for finding where the tests that a runner names are written. */
export class Sources {
  #tracked?: Promise<string[]>;
  #byStem?: Promise<Map<string, string[]>>;
  readonly #texts = new Map<string, string>();

  constructor(
    readonly root: string,
    readonly listTracked: () => Promise<string[]>,
  ) {}

  tracked(): Promise<string[]> {
    return (this.#tracked ??= this.listTracked());
  }

  async named(name: string): Promise<string[]> {
    return (await this.#withStem(stemOf(name))).filter((path) => posix.basename(path) === name);
  }

  /** Empty if there is no such file. */
  text(path: string): string {
    const file = join(this.root, path);
    const text = this.#texts.get(path) ?? (statsOf(file)?.isFile() ? readFileSync(file, 'utf8') : '');
    this.#texts.set(path, text);
    return text;
  }

  /** `com.shop.CartTest$Inner` is in `src/test/java/com/shop/CartTest.java`. */
  async fileOfClass(name: string): Promise<string | undefined> {
    if ((await this.named(posix.basename(name))).includes(name)) return name;
    const parts = name.replace(/[$+].*/, '').split(/[.\\]|::/);
    return (await this.#nearest(`${parts.join('/')}.`)) ?? this.#nearest(`${parts.slice(0, -1).join('/')}.`);
  }

  /** Gives each test its tracked file, and a failed one the line at which it failed. */
  async placed(tests: readonly Test[]): Promise<Test[]> {
    const placed: Test[] = [];
    for (const test of tests) {
      const reported = test.file === undefined ? undefined : this.#inside(test.file);
      const file = reported && ((await this.#nearest(reported)) ?? reported);
      const message = isFailure(test) && test.message ? this.#readable(test.message) : undefined;
      // The lines of a compiled file are not those of its source.
      const line = lineIn(message, file) ?? (file?.endsWith(reported ?? '') ? test.line : undefined);
      placed.push({ name: this.#readable(test.name), file, line, status: test.status, message });
    }
    return placed;
  }

  #readable(text: string): string {
    return stripVTControlCharacters(text).replaceAll(`${this.root}${sep}`, '');
  }

  #inside(file: string): string | undefined {
    const path = relative(this.root, resolve(this.root, file));
    return path.startsWith('..') || isAbsolute(path) ? undefined : path.replaceAll(sep, '/') || '.';
  }

  /** The tracked file itself; else the one with its name whose folders end most like its own, as `src/a.ts` for `dist/a.js`. */
  async #nearest(path: string): Promise<string | undefined> {
    const candidates = await this.#withStem(stemOf(path));
    if (candidates.includes(path)) return path;
    // A folder, as Go names for a package.
    if (statsOf(join(this.root, path))?.isDirectory()) return undefined;
    const folders = posix.dirname(path).split('/');
    const likeness = (other: string) => other.split('/').filter((name) => folders.includes(name)).length;
    const [best, second] = candidates.toSorted((a, b) => likeness(b) - likeness(a));
    return best !== undefined && (second === undefined || likeness(best) > likeness(second)) ? best : undefined;
  }

  async #withStem(stem: string): Promise<string[]> {
    this.#byStem ??= this.tracked().then((paths) => {
      const byStem = new Map<string, string[]>();
      for (const path of paths) if (!byStem.get(stemOf(path))?.push(path)) byStem.set(stemOf(path), [path]);
      return byStem;
    });
    return (await this.#byStem).get(stem) ?? [];
  }
}

function lineIn(message: string | undefined, file: string | undefined): number | undefined {
  if (!message || !file) return undefined;
  // A stack trace names an ES module by its URL.
  const names = [posix.basename(file), encodeURI(posix.basename(file))].map(literal).join('|');
  const line = new RegExp(`(?<![\\w.-])(?:${names}):([1-9]\\d{0,6})`).exec(message)?.[1];
  return line === undefined ? undefined : Number(line);
}
