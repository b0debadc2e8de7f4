// The arm under test: the built command line.
import { join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import { UsageError } from '../../src/model/errors.js';
import { findingStatusSchema } from '../../src/model/finding.js';
import { oneLine } from '../../src/model/words.js';
import { parseJson } from '../../src/project/text.js';
import { type Arm, findingSchema, reviewSchema } from './review.js';

const CLI = join(import.meta.dirname, '../../dist/node/cli.js');
const WRONG_USAGE = 2;

/** The part of final.json that is scored. */
const reportSchema = reviewSchema.extend({
  verdict: z.string(),
  reason: z.string(),
  findings: z.array(findingSchema.extend({ status: findingStatusSchema })),
});

export const product: Arm = async ({ folder, agent, flags }) => {
  const args = ['review', '--workdir', folder, '--base', 'main', '--review-cmd', agent, '--json', '--ci', '--yes'];
  const { stdout, stderr, exitCode } = await execa(process.execPath, [CLI, ...args, ...flags], {
    reject: false,
    stdin: 'ignore',
  });
  // The next case would be refused in the same way.
  if (exitCode === WRONG_USAGE) throw new UsageError(stderr);
  const { data: report } = reportSchema.safeParse(parseJson(stdout));
  if (!report) return { failure: oneLine(stderr.slice(-300), 300) || 'It printed no report.' };
  if (!['APPROVED', 'ARBITRATED', 'REJECT'].includes(report.verdict)) return { failure: report.reason };
  return { findings: report.findings.filter(({ status }) => status !== 'rejected'), usage: report.usage };
};
