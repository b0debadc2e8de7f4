import * as z from 'zod';

export const providerSchema = z.strictObject({
  alias: z.string().min(1).describe('The name by which reports and the quota checker know this provider.'),
  cmd: z.string().min(1).describe('The agent command.'),
  quota_check: z.string().optional().describe('Arguments for quota_cmd that ask about this provider.'),
  stop_threshold: z
    .number()
    .optional()
    .describe('Skip the provider above this percentage used, or below this balance.'),
});
export type Provider = z.infer<typeof providerSchema>;

const list = (serves: string) => z.array(providerSchema).optional().describe(`Providers for ${serves}, best first.`);

export const registrySchema = z.strictObject({
  dev: list('the builder and the fixer'),
  review: list('the critic'),
  verify: list('the verifier (by default those of review)'),
  arbiter: list('the judge'),
  validator: list('the validator'),
  writer: list('writers of specs and plans (by default those of dev)'),
  challenger: list('the challenger (by default those of review)'),
  quota_cmd: z.string().optional().describe('The command that reports quota as JSON.'),
  quota_cache_ttl: z.number().nonnegative().optional().describe('Seconds for which a report is kept; 30 by default.'),
});
export type Registry = z.infer<typeof registrySchema>;

export const quotaStateSchema = z.enum(['OK', 'DRAINING', 'UNKNOWN', 'RATE-LIMITED', 'KEY_INVALID']);
export type QuotaState = z.infer<typeof quotaStateSchema>;

/** What is known of one provider's quota. `resets_at` is in milliseconds since 1970. */
export const quotaSnapshotSchema = z.object({
  status: quotaStateSchema.optional(),
  used_pct: z.number().optional(),
  balance: z.number().optional(),
  resets_at: z.number().optional(),
});
export type QuotaSnapshot = z.infer<typeof quotaSnapshotSchema>;

/** How the registry placed one call. */
export const providerChoiceSchema = z.object({
  phase: z.string(),
  alias: z.string(),
  quota_state: quotaStateSchema,
  fallback: z.boolean(),
  reason: z.string(),
  snapshot: quotaSnapshotSchema,
});
export type ProviderChoice = z.infer<typeof providerChoiceSchema>;
