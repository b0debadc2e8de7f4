// What is known of providers' quota: the checker's last report and what calls have shown, shared by all runs.
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../model/errors.js';
import { quotaSnapshotSchema, type Provider, type QuotaSnapshot, type Registry } from '../model/providers.js';
import { readQuotaReport, resultFor } from '../model/quota.js';
import { AwakeTimer } from '../process/awake.js';
import { startChild } from '../process/child.js';
import { Tail } from '../process/tail.js';
import { readCache, replaceFile } from '../store/files.js';
import { hashOf } from '../store/hash.js';
import { withLock } from '../store/lock.js';
import { cacheFolder } from '../store/paths.js';
import { splitCommand } from './command.js';

const CHECK_TIMEOUT_MS = 20_000;
const HUNG = `gave no answer in ${CHECK_TIMEOUT_MS / 1000} s`;
/** Otherwise every call would wait for a checker that hangs. */
const HUNG_REST_MS = 600_000;
const KEPT_MS = 7 * 24 * 3600_000;

const reportSchema = z.object({
  at: z.number(),
  results: z.record(z.string(), quotaSnapshotSchema),
  fault: z.string().optional(),
});
const knownQuotaSchema = z.object({ at: z.number(), agent: z.string(), snapshot: quotaSnapshotSchema });
const cacheSchema = z.object({
  reports: z.record(z.string(), reportSchema),
  knownQuotas: z.record(z.string(), knownQuotaSchema),
});
type Cache = z.infer<typeof cacheSchema>;

export const quotaCacheFile = (): string => join(cacheFolder(), 'quota.json');

const readQuotaCache = (): Cache => readCache(quotaCacheFile(), cacheSchema) ?? { reports: {}, knownQuotas: {} };

function update(change: (cache: Cache) => void): Promise<void> {
  return withLock(join(cacheFolder(), 'locks', 'quota-cache'), () => {
    const cache = readQuotaCache();
    change(cache);
    const recent = <Entry extends { at: number }>(entries: Record<string, Entry>) =>
      Object.fromEntries(Object.entries(entries).filter(([, { at }]) => at > Date.now() - KEPT_MS));
    replaceFile(
      quotaCacheFile(),
      JSON.stringify({ reports: recent(cache.reports), knownQuotas: recent(cache.knownQuotas) }),
    );
  });
}

export const providersIn = (registry: Registry): Provider[] =>
  Object.values(registry).flatMap((it) => (Array.isArray(it) ? it : []));

/** Notes what a call showed of its provider's quota. */
export const rememberQuota = (command: string, agent: string, snapshot: QuotaSnapshot): Promise<void> =>
  update(({ knownQuotas }) => {
    knownQuotas[hashOf(command)] = { at: Date.now(), agent, snapshot };
  });

/** What the last call to an agent of this kind showed, unless its quota has been reset since. */
export function lastKnownQuota(agent: string): QuotaSnapshot | undefined {
  const [last] = Object.values(readQuotaCache().knownQuotas)
    .filter((it) => it.agent === agent)
    .sort((a, b) => b.at - a.at);
  return (last?.snapshot.resets_at ?? Infinity) > Date.now() ? last?.snapshot : undefined;
}

/** Knowledge from before `notBefore` is not used. `fault` says why the checker gave none. */
export async function lookUpQuota(registry: Registry, notBefore = 0, signal?: AbortSignal) {
  const oldest = Math.max(notBefore, Date.now() - (registry.quota_cache_ttl ?? 30) * 1000);
  const report = await currentReport(registry, oldest, signal);
  const { knownQuotas } = readQuotaCache();
  const snapshotOf = (provider: Provider): QuotaSnapshot => {
    const checked = report && resultFor(report.results, provider);
    const seen = knownQuotas[hashOf(provider.cmd)];
    if (!seen || seen.at < notBefore) return checked ?? {};
    const { status, resets_at } = seen.snapshot;
    const holds = resets_at === undefined ? seen.at > oldest : resets_at > Date.now();
    const refused = status === 'RATE-LIMITED' || status === 'KEY_INVALID';
    return (holds && (refused || !checked) ? seen.snapshot : checked) ?? {};
  };
  return { snapshotOf, fault: report?.fault };
}

async function currentReport(registry: Registry, oldest: number, signal?: AbortSignal) {
  const checks = new Set(providersIn(registry).flatMap(({ quota_check }) => (quota_check?.trim() ? quota_check : [])));
  if (!registry.quota_cmd) return undefined;
  const line = [registry.quota_cmd, ...checks].join(' ');
  const key = hashOf(line);
  // Under a lock, so that runs which start together ask once.
  return withLock(
    join(cacheFolder(), 'locks', `quota-${key}`),
    async () => {
      const cached = readQuotaCache().reports[key];
      const limit = cached?.fault?.startsWith(HUNG) ? Math.min(oldest, Date.now() - HUNG_REST_MS) : oldest;
      if (cached && cached.at > limit && cached.at <= Date.now()) return cached;
      const report = { ...(await runChecker(line, signal)), at: Date.now() };
      signal?.throwIfAborted();
      await update(({ reports }) => {
        reports[key] = report;
      });
      return report;
    },
    signal,
  );
}

async function runChecker(line: string, signal?: AbortSignal): Promise<Omit<z.infer<typeof reportSchema>, 'at'>> {
  const output = { stdout: new Tail(1_000_000), stderr: new Tail(500) };
  let failure: string | undefined;
  try {
    const child = startChild({
      command: splitCommand(line),
      cwd: process.cwd(),
      env: { ADVERSARIAL_QUOTA_CHECK: '1' },
      input: '',
      signal,
      onOutput: (chunk, stream) => output[stream].add(chunk),
    });
    const timer = new AwakeTimer(CHECK_TIMEOUT_MS, () => {
      failure = HUNG;
      child.end();
    });
    const exit = await child.exit;
    timer.cancel();
    failure ??= exit.failure;
    return { results: readQuotaReport(JSON.parse(output.stdout.text())) };
  } catch (error) {
    const why = error instanceof z.ZodError ? 'printed no "results"' : `printed no JSON (${messageOf(error)})`;
    return { results: {}, fault: `${failure ?? why} ${output.stderr.text()}`.trim() };
  }
}
