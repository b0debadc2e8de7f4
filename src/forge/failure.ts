// What a forge's refusal means, in words for the user.
import * as z from 'zod';
import { oneLine } from '../model/words.js';
import { ForgeError } from './errors.js';
import type { Token } from './token.js';

/** GitHub asks for this pause after a limit whose end it does not give. */
const UNKNOWN_LIMIT_MS = 60_000;

export function failureOf(
  { status, headers }: Response,
  body: string,
  { host, token }: { host: string; token: Token },
): ForgeError {
  // Gitea repeats a token that it does not know.
  const reason = oneLine(reasonIn(body, headers).replaceAll(token.value, '[masked]'), 300) || `HTTP ${status}`;
  const isSpent = headers.get('x-ratelimit-remaining') === '0' || headers.has('retry-after');
  if (status === 429 || (status === 403 && (isSpent || /rate limit/i.test(reason)))) return rateLimited(host, headers);
  if (status === 401)
    return new ForgeError('TOKEN', `${host} does not accept the token from ${token.source}. It may have expired.`);
  if (status === 403)
    return new ForgeError(
      'FORBIDDEN',
      `The token from ${token.source} is not allowed to do that on ${host}: ${reason}`,
    );
  if (status === 404) return new ForgeError('NOT_FOUND', `${host} did not find what was asked for: ${reason}`);
  if (status >= 500) return new ForgeError('UNREACHABLE', `${host} is not working at the moment: ${reason}`);
  return new ForgeError('REFUSED', `${host} refused the request: ${reason}`);
}

export function rateLimited(host: string, headers: Headers): ForgeError {
  const seconds = (name: string) => Number(headers.get(name) ?? NaN) * 1000;
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const retryAt =
    [Date.now() + seconds('retry-after'), isSpent ? seconds('x-ratelimit-reset') : seconds('ratelimit-reset')].find(
      Number.isFinite,
    ) ?? Date.now() + UNKNOWN_LIMIT_MS;
  const time = new Date(retryAt).toLocaleTimeString();
  return new ForgeError('RATE_LIMITED', `${host} has had too many requests, and takes no more until ${time}.`, retryAt);
}

const explanationSchema = z
  .object({ message: z.unknown(), error: z.unknown(), error_description: z.unknown(), errors: z.unknown() })
  .partial();

/** A proxy's page of HTML explains nothing that its status does not. */
function reasonIn(body: string, headers: Headers): string {
  if (!headers.get('content-type')?.includes('json')) return '';
  try {
    return Object.values(explanationSchema.parse(JSON.parse(body)))
      .flat()
      .filter(Boolean)
      .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
      .join(' ');
  } catch {
    return '';
  }
}
