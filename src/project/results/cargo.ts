// What `cargo test` prints. Its JSON needs a nightly compiler, and these lines have kept their form for years.
import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Test } from '../../model/test-results.js';
import { literal, plain } from '../text.js';
import type { Sources } from './sources.js';

const TARGET = /^ *(?:Running (?:unittests )?(\S+)|Doc-tests )/;
const BEFORE_TARGET = /(?=^ *(?:Running|Doc-tests) )/m;
const RESULT = /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)/gm;
const STATUS = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;

export async function readCargo(report: string, sources: Sources, folder: string): Promise<Test[]> {
  const text = plain(stripVTControlCharacters(report));
  if (/^error: could not compile/m.test(text)) return [{ name: '', status: 'broken', message: text.slice(-4000) }];
  const crates = (await sources.named('Cargo.toml')).map((path) => posix.dirname(path));

  return text.split(BEFORE_TARGET).flatMap((section) => {
    const target = TARGET.exec(section)?.[1]?.replaceAll('\\', '/');
    const tests = [...section.matchAll(RESULT)].map(([, name = '', result]): Test => {
      const status = STATUS[result as keyof typeof STATUS];
      const message = status === 'failed' ? outputOf(name, section) : undefined;
      return { ...(target ? placeOf(name, target, crates, sources) : docTest(name, folder)), status, message };
    });
    const crashed = /^running \d+ tests?$/m.test(section) && !/^test result: /m.test(section);
    return crashed ? [...tests, { name: '', status: 'broken', message: section.slice(-4000) }] : tests;
  });
}

const outputOf = (name: string, section: string): string | undefined =>
  new RegExp(`^---- ${literal(name)} stdout ----\\n([^]*?)^(?:---- |failures:)`, 'm').exec(section)?.[1]?.trim();

/** `src/lib.rs - add (line 3)`: the line is no part of what the test is. */
function docTest(name: string, folder: string): Pick<Test, 'name' | 'file' | 'line'> {
  const [, file, item, line] = /^(\S+) - (.*?) ?\(line (\d+)\)/.exec(name) ?? [];
  if (file === undefined) return { name };
  return { name: `${item ?? ''} (example)`.trim(), file: posix.join(folder, file), line: Number(line) };
}

/** The test `a::b::adds` of the target `src/lib.rs` is in the deepest of those modules that is a file. */
function placeOf(name: string, target: string, crates: readonly string[], sources: Sources) {
  const modules = name.split('::');
  const declaration = new RegExp(`\\bfn ${literal(modules.pop() ?? '')}\\b`);
  const moduleFiles = modules.flatMap((_, dropped) => {
    const path = posix.join(posix.dirname(target), ...modules.slice(0, modules.length - dropped));
    return [`${path}.rs`, `${path}/mod.rs`];
  });
  const candidates = [...moduleFiles, target].flatMap((path) => crates.map((crate) => posix.join(crate, path)));
  const file = candidates.find((path) => declaration.test(sources.text(path)));
  if (file === undefined) return { name, file: candidates.find((path) => sources.text(path) !== '') };
  const lines = sources.text(file).split('\n');
  return { name, file, line: lines.findIndex((line) => declaration.test(line)) + 1 };
}
