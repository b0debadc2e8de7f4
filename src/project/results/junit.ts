// JUnit XML, which Maven, Gradle, PHPUnit, RSpec, CTest and most other runners can write.
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Test } from '../../model/test-results.js';
import type { Sources } from './sources.js';
import { reportIn } from './starts.js';

const text = z.string().optional().catch(undefined);
const problemSchema = z.array(z.union([z.string(), z.object({ '@message': text, '#text': text })])).optional();

const caseSchema = z.object({
  '@name': z.string(),
  '@classname': text,
  '@file': text,
  '@line': z.coerce.number().int().positive().optional().catch(undefined),
  failure: problemSchema,
  error: problemSchema,
  skipped: z.unknown().optional(),
});
type Case = z.infer<typeof caseSchema>;

const suiteSchema = z.object({
  '@file': text,
  testcase: z.array(caseSchema).default([]),
  testsuite: z.array(z.unknown()).default([]),
  testsuites: z.array(z.unknown()).default([]),
});

function casesIn(element: unknown, outerFile?: string): Case[] {
  const suite = suiteSchema.safeParse(element).data;
  if (!suite) return [];
  const file = suite['@file'] ?? outerFile;
  return [
    ...suite.testcase.map((it) => ({ ...it, '@file': it['@file'] ?? file })),
    ...[...suite.testsuites, ...suite.testsuite].flatMap((inner) => casesIn(inner, file)),
  ];
}

async function testOf(it: Case, sources: Sources): Promise<Test> {
  const group = it['@classname'] ?? '';
  const problems = [...(it.failure ?? []), ...(it.error ?? [])];
  const messages = problems.flatMap((problem) =>
    typeof problem === 'string' ? problem : [problem['@message'], problem['#text']],
  );
  return {
    name: [...new Set([group, it['@name']])].filter(Boolean).join(' > '),
    file: it['@file'] ?? (await sources.fileOfClass(group)),
    line: it['@line'],
    status: problems.length > 0 ? 'failed' : it.skipped === undefined ? 'passed' : 'skipped',
    message: messages.filter(Boolean).join('\n') || undefined,
  };
}

/** Undefined if none of the files lists a test. One that is cut short or is other XML is passed over. */
export async function readJUnitFiles(files: readonly string[], sources: Sources): Promise<Test[] | undefined> {
  const reports = files.flatMap((file) => reportIn(resolve(sources.root, file)) ?? []);
  const junit = reports.filter((report) => report.includes('<testcase'));
  if (junit.length === 0) return undefined;

  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way to `&#10;` without a second library
    htmlEntities: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const cases = junit.flatMap((report) => {
    try {
      return casesIn(parser.parse(report));
    } catch {
      return [];
    }
  });
  return cases.length > 0 ? Promise.all(cases.map((it) => testOf(it, sources))) : undefined;
}
