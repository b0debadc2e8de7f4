// The `fetch` that all three client libraries go through, so that the token, retries and failures have one owner.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { Tail } from '../process/tail.js';
import { ForgeError } from './errors.js';
import { failureOf } from './failure.js';
import type { Token } from './token.js';

/** Gives only replies that succeeded, and throws a ForgeError for the rest. */
export type Transport = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

const PAUSES_MS = [250, 1000, 3000];
const REQUEST_MS = 60_000;

/** `api` is where the API starts. Only its origin gets the token: fetch drops it on a redirect to another. */
export function transportTo(api: string, token: Token, signal?: AbortSignal): Transport {
  const { origin, host } = new URL(api);

  async function send(request: Request): Promise<Response> {
    const timeout = AbortSignal.timeout(REQUEST_MS);
    const body = new Tail(LIMITS.forgeReplyBytes);
    let response: Response;
    try {
      response = await fetch(request, { signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
      await response.body?.pipeTo(new WritableStream({ write: (chunk) => body.add(Buffer.from(chunk)) }));
    } catch (error) {
      signal?.throwIfAborted();
      const reason = messageOf(error instanceof Error ? (error.cause ?? error) : error);
      throw new ForgeError('UNREACHABLE', `${host} could not be reached${reason && ` (${reason})`}.`);
    }
    if (!response.ok) throw failureOf(response, body.text(), { host, token });
    // The end of a log is what matters, but the end of a list would pass for all of it.
    if (body.overflowed && response.headers.get('content-type')?.includes('json'))
      throw new ForgeError('REFUSED', `${host} sent a reply of more than ${LIMITS.forgeReplyBytes} bytes.`);
    const whole = new Response(body.total > 0 ? body.text() : null, response);
    return Object.defineProperty(whole, 'url', { value: response.url });
  }

  return async (url, init) => {
    const request = new Request(url, init);
    const target = new URL(request.url);
    if (target.origin !== origin)
      throw new ForgeError('REFUSED', `${host} pointed to ${target.origin}, which does not get its token.`);
    if (Number(target.searchParams.get('page')) > LIMITS.forgePages)
      throw new ForgeError('REFUSED', `A list on ${host} has more than ${LIMITS.forgePages} pages.`);
    request.headers.set('authorization', `Bearer ${token.value}`);

    // GraphQL is only ever used for reading.
    const onlyReads = request.method === 'GET' || target.pathname.endsWith('/graphql');
    for (let attempt = 0; ; attempt++) {
      try {
        return await send(request.clone());
      } catch (error) {
        const pause = pauseBeforeRetry(error, attempt, onlyReads);
        if (pause === undefined) throw error;
        await sleep(pause, undefined, { signal });
      }
    }
  };
}

/** A write that got no answer is not sent again, since it may have gone through. One over a rate limit has not. */
function pauseBeforeRetry(error: unknown, attempt: number, onlyReads: boolean): number | undefined {
  const pause = PAUSES_MS[attempt];
  if (!(error instanceof ForgeError) || pause === undefined) return undefined;
  if (error.failure === 'UNREACHABLE') return onlyReads ? pause : undefined;
  if (error.retryAt === undefined) return undefined;
  const wait = Math.max(pause, error.retryAt - Date.now());
  return wait <= LIMITS.forgeWaitMs ? wait : undefined;
}
