// Vendors whose own CLI reports a subscription's quota. With an API key, neither has anything to report.
import * as z from 'zod';
import type { QuotaSnapshot } from '../../model/providers.js';
import { askCodex } from '../adapters/codex-server.js';
import { askJson, type Environment } from '../ask.js';
import { located } from '../locate.js';
import { bindingPeriod } from './periods.js';

const launcherOf = (name: string) => located([name]) ?? [name];

const codexPeriod = z.object({ usedPercent: z.number(), resetsAt: z.number().nullish() }).nullish();
const codexLimits = z.object({ rateLimits: z.object({ primary: codexPeriod, secondary: codexPeriod }) });

export async function codexQuota(env: Environment): Promise<QuotaSnapshot | undefined> {
  const limits = (
    await askCodex(launcherOf('codex'), { method: 'account/rateLimits/read', params: {} }, codexLimits, env)
  )?.rateLimits;
  return bindingPeriod(
    [limits?.primary, limits?.secondary].flatMap((one) =>
      one ? { used_pct: one.usedPercent, resets_at: one.resetsAt ? one.resetsAt * 1000 : undefined } : [],
    ),
  );
}

const claudePeriod = z.object({ utilization: z.number(), resets_at: z.string().nullish() }).optional().catch(undefined);
const claudeAnswer = z.object({
  type: z.literal('control_response'),
  response: z
    .object({ response: z.object({ rate_limits: z.object({ five_hour: claudePeriod, seven_day: claudePeriod }) }) })
    .optional()
    .catch(undefined),
});

/** Anthropic marks this request as experimental. */
export async function claudeQuota(env: Environment): Promise<QuotaSnapshot | undefined> {
  const command = [
    ...launcherOf('claude'),
    '-p',
    '--input-format',
    'stream-json',
    '--output-format',
    'stream-json',
    '--verbose',
    '--no-session-persistence',
    '--safe-mode',
    '--setting-sources',
    'user',
  ];
  const request = { subtype: 'get_usage', skip_behaviors: true };
  const answer = await askJson(command, [{ type: 'control_request', request_id: 'usage', request }], claudeAnswer, env);
  const limits = answer?.response?.response.rate_limits;
  return bindingPeriod(
    [limits?.five_hour, limits?.seven_day].flatMap((one) =>
      one ? { used_pct: one.utilization, resets_at: Date.parse(one.resets_at ?? '') || undefined } : [],
    ),
  );
}
