// The sheet on which someone says what each finding is worth. It does not show which arm raised a finding.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import * as z from 'zod';
import { UsageError } from '../../src/model/errors.js';
import { isSerious } from '../../src/model/intake.js';
import { hashOf } from '../../src/store/hash.js';
import { type Case, nameOf } from './cases.js';
import type { Finding } from './review.js';

const labelSchema = z.enum(['known', 'real', 'wrong', 'other']);
export type Label = z.infer<typeof labelSchema>;

const sheetSchema = z.array(
  z.object({ findings: z.array(z.object({ id: z.string(), label: labelSchema.nullable() })) }),
);

const GUIDE = `# Give each finding a label, then run the benchmark again for its table.
#   known  It describes the case's known fault: its cause, or what goes wrong.
#   real   It is another fault that the commit causes. Check this in the code.
#   wrong  It is mistaken, was there before the commit, or is a matter of taste.
#   other  For a minor finding or a nit that is not the known fault. It needs no checking.
`;

export const idOf = (each: Case, { severity, file, line, summary, evidence }: Finding): string =>
  `f${hashOf(each.commit, severity, file, line, summary, evidence).slice(0, 10)}`;

function readLabels(file: string): Map<string, Label> {
  if (!existsSync(file)) return new Map();
  const sheet = sheetSchema.safeParse(parse(readFileSync(file, 'utf8')));
  if (!sheet.success) throw new UsageError(`${file} cannot be read.\n${z.prettifyError(sheet.error)}`);
  return new Map(
    sheet.data.flatMap(({ findings }) => findings.flatMap(({ id, label }) => (label ? [[id, label]] : []))),
  );
}

/** Adds the new findings to the sheet, and gives the labels that it holds. */
export function updateSheet(file: string, cases: readonly Case[], findingsOf: (each: Case) => Finding[]) {
  const labels = readLabels(file);
  const entries = cases.map((each) => {
    // A mild finding matters only if it may be the known fault.
    const relevant = findingsOf(each).filter((finding) => isSerious(finding) || each.fault !== undefined);
    const findings = [...new Map(relevant.map((finding) => [idOf(each, finding), finding]))]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([id, finding]) => ({ id, label: labels.get(id) ?? null, ...finding }));
    return { case: nameOf(each), fault: each.fault ?? 'None is known.', fixedBy: each.fixedBy, findings };
  });
  writeFileSync(file, GUIDE + stringify(entries.filter(({ findings }) => findings.length > 0)));
  const unlabelled = entries.flatMap(({ findings }) => findings).filter(({ label }) => !label).length;
  return { labels, unlabelled };
}
