// What a user may give for an option. A stored run is never held to these rules, so they are free to change.
import * as z from 'zod';
import { optionsSchema, type Flags } from './settings.js';

const filled = z.string().min(1);
const count = z.int().positive();
const countOrZero = z.int().nonnegative();
const seconds = z.number().positive().max(2_000_000);

const FAIL_ON_RULE = '\\s*(findings|severity:(blocker|major|minor|nit|critical|high|medium|low))\\s*';

const NAMED_GATE = /^\s*([\p{L}\p{N}][\p{L}\p{N}:._-]{0,59})\s*=([\s\S]*)$/u;

export function splitGate(text: string): { name: string; line: string } {
  const [, name = '', line = ''] = NAMED_GATE.exec(text) ?? [];
  return { name, line: line.trim() };
}

export const flagsSchema = z
  .strictObject({
    ...optionsSchema.shape,
    out: filled,
    devCmd: filled,
    reviewCmd: z.array(filled),
    gate: z.array(z.string().regex(NAMED_GATE, 'expected NAME=LINE, such as lint="npm run lint"')),
    gateConcurrency: count,
    maxLoops: countOrZero,
    timeout: seconds,
    forceProvider: z.array(z.string().regex(/^[a-z]+:.+$/, 'expected SEAT:ALIAS, such as dev:first')),
    maxCost: z.number().nonnegative(),
    retries: countOrZero,
    concurrency: count,
    maxInputChars: count,
    maxOutputChars: count,
    failOn: z.string().regex(new RegExp(`^${FAIL_ON_RULE}(,${FAIL_ON_RULE})*$`), 'expected findings or severity:LEVEL'),
    base: filled,
    output: filled,
    researchCmd: filled,
    researchMaxQueries: count,
    researchMaxResults: count,
    researchTimeout: seconds,
    delegatedConcurrency: count,
  })
  .partial();

/** Without the options that have no value, which would hide those of a lower layer. */
export const defined = (flags: Flags = {}): Flags =>
  Object.fromEntries(Object.entries<unknown>(flags).filter(([, value]) => value !== undefined));
