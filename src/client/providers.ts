import { checkVendor, VENDORS } from '../agents/checkers/vendors.js';
import { lastKnownQuota, lookUpQuota, providersIn } from '../agents/quota.js';
import type { QuotaSnapshot, QuotaState } from '../model/providers.js';
import { stateOf } from '../model/quota.js';
import { ROLES, roleSchema } from '../model/roles.js';
import { providersOf } from '../model/seating.js';
import type { Settings } from '../model/settings.js';

export interface ProviderRow {
  alias: string;
  seats: string[];
  state: QuotaState;
  snapshot: QuotaSnapshot;
}

/** By a way that costs no tokens where the vendor has one; otherwise what the last call showed. */
export function vendorTable(names: readonly string[] = VENDORS): Promise<ProviderRow[]> {
  return Promise.all(
    names.map(async (alias) => {
      const snapshot = (await checkVendor(alias)) ?? lastKnownQuota(alias) ?? {};
      return { alias, seats: [], state: stateOf(snapshot), snapshot };
    }),
  );
}

/** The registry's providers; with no registry, the vendors that can be asked. */
export async function providerTable(settings: Settings): Promise<ProviderRow[]> {
  const { registry } = settings;
  const providers = [...new Map(providersIn(registry).map((provider) => [provider.alias, provider])).values()];
  if (providers.length === 0) return vendorTable();
  const { snapshotOf } = await lookUpQuota(registry);
  return providers.map((provider) => {
    const { alias, stop_threshold } = provider;
    // A seat that has a command of its own uses none of its providers.
    const roles = roleSchema.options.filter((role) => providersOf(settings, role).some((it) => it.alias === alias));
    const seats = [...new Set(roles.map((role) => ROLES[role].seat))];
    return { alias, seats, state: stateOf(snapshotOf(provider), stop_threshold), snapshot: snapshotOf(provider) };
  });
}
