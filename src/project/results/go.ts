// The events of `go test -json`.
import { posix } from 'node:path';
import * as z from 'zod';
import type { Test } from '../../model/test-results.js';
import { parseJson } from '../text.js';
import type { Sources } from './sources.js';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().default(''),
  Test: z.string().default(''),
  Output: z.string().default(''),
});

const STATUS: Record<string, Test['status'] | undefined> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

interface Package {
  failed: boolean;
  output: string;
  tests: Map<string, { status?: Test['status']; output: string }>;
}

export async function readGo(report: string, sources: Sources): Promise<Test[]> {
  const packages = new Map<string, Package>();
  let compilerOutput = '';
  for (const line of report.split('\n')) {
    // Before Go 1.24, a package that did not compile got a line of text in place of an event.
    const [, unbuilt] = /^FAIL\s(\S+) \[(?:build|setup) failed\]/.exec(line) ?? [];
    const event = eventSchema.safeParse(unbuilt ? { Action: 'fail', Package: unbuilt } : parseJson(line)).data;
    if (event?.Action === 'build-output') compilerOutput += event.Output;
    if (!event?.Package) continue;
    const known = packages.get(event.Package) ?? { failed: false, output: '', tests: new Map() };
    packages.set(event.Package, known);
    takeIn(known, event);
  }

  const lists = [...packages].map(async ([name, known]) => {
    const folder = await folderOf(name, sources);
    return testsOf(known, folder ?? name, await declarationsIn(folder, sources), compilerOutput);
  });
  return (await Promise.all(lists)).flat();
}

function takeIn(known: Package, { Action, Test, Output }: z.infer<typeof eventSchema>): void {
  if (Test === '') {
    known.failed ||= Action === 'fail';
    known.output += Output;
    return;
  }
  const test = known.tests.get(Test);
  const output = (test?.output ?? '') + (Output.startsWith('=== ') ? '' : Output);
  known.tests.set(Test, { status: STATUS[Action] ?? test?.status, output });
}

type Declarations = Map<string, Pick<Test, 'file' | 'line'>>;

function testsOf(known: Package, folder: string, declarations: Declarations, compilerOutput: string): Test[] {
  const failedNames = [...known.tests].filter(([, { status }]) => status === 'failed').map(([name]) => name);
  const tests = [...known.tests].flatMap(([name, { status, output }]): Test[] => {
    if (status === 'failed' && failedNames.some((other) => other.startsWith(`${name}/`))) return [];
    const place = declarations.get(name.replace(/\/.*/, '')) ?? { file: folder };
    const message = status === 'passed' || status === 'skipped' ? undefined : output;
    return [{ name, ...place, status: status ?? 'broken', message }];
  });
  // A panic fails one test and keeps all later ones from running.
  const crashed = tests.some(({ message }) => /^panic: /m.test(message ?? ''));
  if (!known.failed || (failedNames.length > 0 && !crashed)) return tests;
  return [...tests, { name: '', file: folder, status: 'broken', message: compilerOutput + known.output }];
}

async function folderOf(importPath: string, sources: Sources): Promise<string | undefined> {
  const modules = (await sources.named('go.mod')).flatMap((path) => {
    const name = /^module\s+"?([^\s"]+)/m.exec(sources.text(path))?.[1];
    return name && `${importPath}/`.startsWith(`${name}/`) ? { name, root: posix.dirname(path) } : [];
  });
  const [innermost] = modules.sort((a, b) => b.name.length - a.name.length);
  return innermost && posix.join(innermost.root, importPath.slice(innermost.name.length));
}

/** Go says which package a test is in, but not which file. */
async function declarationsIn(folder: string | undefined, sources: Sources): Promise<Declarations> {
  const declarations: Declarations = new Map();
  const files = (await sources.tracked()).filter((it) => it.endsWith('_test.go') && posix.dirname(it) === folder);
  for (const file of files) {
    for (const [index, line] of sources.text(file).split('\n').entries()) {
      const name = /^func (\w+)\(/.exec(line)?.[1];
      if (name) declarations.set(name, { file, line: index + 1 });
    }
  }
  return declarations;
}
