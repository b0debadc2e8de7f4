// The configuration of the adversarial-review tool, which serves a review when no seat is configured.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as shlex from 'shlex';
import * as z from 'zod';
import { messageOf, UsageError } from '../model/errors.js';
import type { Flags } from '../model/settings.js';
import { configHome } from './paths.js';
import { readText } from './text.js';

const agentSchema = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  model: z.string().optional(),
});

const schema = z
  .object({
    critic: agentSchema,
    validator: agentSchema,
    review: z.object({ skills: z.array(z.string()) }).partial(),
    session: z
      .object({ max_rounds: z.int().nonnegative(), base_ref: z.string(), push_on_complete: z.boolean() })
      .partial(),
  })
  .partial();

export async function readReviewConfig(): Promise<Flags> {
  const file = join(configHome(), 'adversarial-review', 'config.toml');
  if (!existsSync(file)) return {};
  const { parse } = await import('smol-toml');
  try {
    const { critic, validator, review, session } = schema.parse(parse(readText(file)));
    return {
      reviewCmd: critic && [lineOf(critic)],
      validatorCmd: validator && lineOf(validator),
      lens: review?.skills,
      maxLoops: session?.max_rounds,
      base: session?.base_ref?.trim() || undefined,
      push: session?.push_on_complete,
    };
  } catch (error) {
    throw new UsageError(`${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`);
  }
}

const lineOf = ({ command, args, model }: z.infer<typeof agentSchema>): string =>
  shlex.join([command, ...args, ...(model ? ['--model', model] : [])]);
