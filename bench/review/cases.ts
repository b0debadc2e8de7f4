import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';

export const HALVES = ['tuning', 'reporting'] as const;
export const OWN_CASES = join(import.meta.dirname, 'cases.yaml');

const hash = z.string().regex(/^[0-9a-f]{40}$/);

const caseSchema = z.strictObject({
  /** `owner/name` */
  repository: z.string().regex(/^[\w-]+\/\w[\w.-]*$/),
  commit: hash,
  half: z.enum(HALVES),
  /** A clean control has neither of these. */
  fixedBy: hash.optional(),
  fault: z.string().optional(),
});
export type Case = z.infer<typeof caseSchema>;

export const nameOf = ({ repository, commit }: Case): string => `${repository.replace('/', '-')}-${commit.slice(0, 8)}`;

export const loadCases = (file: string): Case[] => z.array(caseSchema).parse(parse(readFileSync(file, 'utf8')));
