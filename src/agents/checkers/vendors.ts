// Quota as far as each vendor shows it without a model call. No other program's credentials are read.
import type { QuotaSnapshot } from '../../model/providers.js';
import type { Environment } from '../ask.js';
import { deepseekQuota, glmQuota } from './endpoints.js';
import { claudeQuota, codexQuota } from './programs.js';

export const VENDORS = ['codex', 'claude', 'gemini', 'glm', 'deepseek'] as const;

const CHECKERS = new Map(
  Object.entries({ codex: codexQuota, claude: claudeQuota, glm: glmQuota, deepseek: deepseekQuota }),
);

/** Undefined where the vendor offers no way, the user is not set up for it, or it does not answer. */
export async function checkVendor(name: string, env: Environment = process.env): Promise<QuotaSnapshot | undefined> {
  return CHECKERS.get(name)?.(env);
}
