// Questions that Codex's app server answers without a model call.
import * as z from 'zod';
import { askJson, type Environment } from '../ask.js';

/** Undefined if it refuses the request, or answers something else. */
export async function askCodex<Result>(
  launcher: readonly string[],
  request: { method: string; params?: object },
  result: z.ZodType<Result>,
  env?: Environment,
): Promise<Result | undefined> {
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'adversarial-loop', version: '0' } } },
    { method: 'initialized' },
    { id: 2, ...request },
  ];
  const answer = z.object({ id: z.literal(2), result: z.unknown().optional() });
  return result.safeParse((await askJson([...launcher, 'app-server'], messages, answer, env))?.result).data;
}
