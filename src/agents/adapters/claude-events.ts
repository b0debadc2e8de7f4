import * as z from 'zod';
import type { AgentFailure } from '../adapter.js';
import { type Listener, on } from '../headless/definition.js';

const block = z.object({
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
});
const assistant = z.object({
  type: z.literal('assistant'),
  error: z.string().nullish(),
  message: z.object({ content: z.array(block) }),
});
const count = z.number().default(0);

const result = z.object({
  type: z.literal('result'),
  subtype: z.string().optional(),
  is_error: z.boolean().optional(),
  api_error_status: z.number().nullish(),
  errors: z.array(z.string()).default([]),
  result: z.string().nullish(),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  usage: z
    .object({
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
      output_tokens: count,
    })
    .optional(),
});

const rateLimit = z.object({
  rate_limit_info: z.object({
    status: z.string(),
    resetsAt: z.number().optional(),
    /** From 0 to 1. */
    utilization: z.number().optional(),
    isUsingOverage: z.boolean().optional(),
  }),
});

const retry = z.object({
  subtype: z.literal('api_retry'),
  attempt: z.number(),
  error_status: z.number().nullish(),
  error: z.string(),
});

/** By the `error` of a message that stands in for the model's. */
const ERROR_KINDS: Record<string, AgentFailure['kind']> = {
  server_error: 'transient',
  overloaded: 'transient',
  authentication_failed: 'key',
  oauth_org_not_allowed: 'key',
  cloud_credential_error: 'key',
  billing_error: 'limit',
  // A spent subscription is told apart by its event, or by a reset that is far off.
  rate_limit: 'throttled',
};

export const claudeEvents = (): Listener[] => [
  on(z.object({ session_id: z.string() }), ({ session_id }, turn) => (turn.conversation = session_id)),

  on(assistant, ({ message, error }, turn) => {
    const isSpent = error === 'rate_limit' && turn.quota?.status === 'RATE-LIMITED';
    turn.errorKind = isSpent ? 'limit' : ERROR_KINDS[error ?? ''];
    for (const { text, name, input } of message.content) {
      if (name) turn.uses(name, input);
      else if (text) turn.say(text);
    }
  }),

  on(z.object({ type: z.literal('result'), stop_reason: z.literal('refusal') }), (_, turn) => {
    turn.error = 'Its safeguards flagged the request.';
    turn.errorKind = 'declined';
  }),

  // It would try a refused key for three minutes. The first tries may renew a token.
  on(retry, ({ attempt, error_status, error }, turn) => {
    if (error_status === 401 && attempt >= 3) turn.abandon(`HTTP 401: ${error}`);
    else turn.doing(`Trying again after ${error}`);
  }),

  on(rateLimit, ({ rate_limit_info: { status, resetsAt, utilization, isUsingOverage } }, turn) => {
    const resets_at = resetsAt && resetsAt * 1000;
    if (isUsingOverage) turn.quota = { status: 'DRAINING', resets_at };
    else if (status === 'rejected') turn.quota = { status: 'RATE-LIMITED', resets_at };
    else
      turn.quota = {
        status: status === 'allowed' ? 'OK' : 'DRAINING',
        used_pct: utilization && utilization * 100,
        resets_at,
      };
  }),

  on(
    result,
    ({ subtype, is_error, api_error_status, errors, result, structured_output, usage, total_cost_usd }, turn) => {
      turn.finish();
      turn.usage = usage && {
        input_tokens: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        cached_tokens: usage.cache_read_input_tokens,
        output_tokens: usage.output_tokens,
        cost_usd: total_cost_usd,
      };
      const text = [result ?? '', ...errors].join(' ').trim();
      if (!is_error) turn.say(structured_output ? JSON.stringify(structured_output) : text);
      else
        turn.error = (api_error_status ? `HTTP ${api_error_status}: ` : '') + (text || (subtype ?? 'no reason given'));
    },
  ),
];
