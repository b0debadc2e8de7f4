import * as z from 'zod';
import { counted } from './words.js';

/** Only what an agent reported; nothing is estimated. `input_tokens` includes the cached ones. */
export const usageSchema = z.object({
  input_tokens: z.number().optional(),
  cached_tokens: z.number().optional(),
  output_tokens: z.number().optional(),
  cost_usd: z.number().optional(),
  /** To a model of the editor's, whose provider may bill each one. */
  requests: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export function sumUsage(parts: readonly (Usage | undefined)[]): Usage {
  const total: Usage = {};
  for (const part of parts) {
    for (const key of usageSchema.keyof().options) {
      if (part?.[key] !== undefined) total[key] = (total[key] ?? 0) + part[key];
    }
  }
  return total;
}

export const dollars = (amount: number): string => `$${amount.toFixed(2)}`;

/** The sum in text such as "20" or "$7.50", if it is one. */
export const dollarsIn = (typed: string): number | undefined =>
  /^\s*\$?\d+(\.\d+)?\s*$/.test(typed) ? Number(typed.replace('$', '')) : undefined;

/** Such as "12,400 tokens, $0.31"; empty when nothing is known. */
export function describeUsage({ input_tokens = 0, output_tokens = 0, cost_usd, requests }: Usage): string {
  const tokens = input_tokens + output_tokens;
  const cost = cost_usd === undefined ? '' : `$${cost_usd.toFixed(cost_usd < 0.1 ? 4 : 2)}`;
  return [
    tokens > 0 ? `${tokens.toLocaleString('en-US')} tokens` : '',
    requests ? counted(requests, 'request') : '',
    cost,
  ]
    .filter(Boolean)
    .join(', ');
}
