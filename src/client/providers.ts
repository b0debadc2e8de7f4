import { checkVendor, VENDORS } from '../agents/checkers/vendors.js';
import { lastKnownQuota, lookUpQuota, providersIn, quotaCacheFile } from '../agents/quota.js';
import type { QuotaSnapshot, QuotaState } from '../model/providers.js';
import { stateOf } from '../model/quota.js';
import { readUserConfig } from '../store/configuration.js';
import { readRegistry } from '../store/registry.js';
import { flagsFromEnvironment } from './prepare/settings.js';

export { quotaCacheFile };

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
export async function providerTable({ providerConfig }: { providerConfig?: string } = {}): Promise<ProviderRow[]> {
  const registry = await readRegistry(
    providerConfig ?? flagsFromEnvironment().providerConfig ?? (await readUserConfig()).providerConfig,
  );
  const providers = [...new Map(providersIn(registry).map((provider) => [provider.alias, provider])).values()];
  if (providers.length === 0) return vendorTable();
  const { snapshotOf } = await lookUpQuota(registry);
  return providers.map((provider) => {
    const { alias, stop_threshold } = provider;
    const seats = Object.entries(registry).flatMap(([seat, list]) =>
      Array.isArray(list) && list.some((it) => it.alias === alias) ? seat : [],
    );
    return { alias, seats, state: stateOf(snapshotOf(provider), stop_threshold), snapshot: snapshotOf(provider) };
  });
}
