// Jest's JSON, which Vitest writes too.
import * as z from 'zod';
import type { Test } from '../../model/test-results.js';
import { parseJson } from '../text.js';

const assertionSchema = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
  location: z.object({ line: z.int().positive() }).nullish().catch(undefined),
});

const fileSchema = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string().nullish(),
  assertionResults: z.array(assertionSchema),
});

const reportSchema = z.object({ testResults: z.array(fileSchema) });

function testsIn({ name: file, status, message, assertionResults }: z.infer<typeof fileSchema>): Test[] {
  const tests = assertionResults.map((it): Test => ({
    name: [...it.ancestorTitles, it.title].filter(Boolean).join(' > '),
    file,
    line: it.location?.line,
    status: it.status === 'passed' || it.status === 'failed' ? it.status : 'skipped',
    message: it.failureMessages?.join('\n') || undefined,
  }));
  const failedAsAWhole = status === 'failed' && !tests.some((test) => test.status === 'failed');
  return failedAsAWhole ? [...tests, { name: '', file, status: 'broken', message: message ?? undefined }] : tests;
}

export const readJest = (report: string): Test[] | undefined =>
  reportSchema.safeParse(parseJson(report)).data?.testResults.flatMap(testsIn);
