// Commands about the set-up rather than a run.
import { resolve } from 'node:path';
import { describeQuota, toQuotaResult } from '../model/quota.js';
import { counted, listed } from '../model/words.js';
import { VERSION } from '../store/version.js';
import { openRuns, optionsOf, type Invocation } from './invocation.js';
import { withoutControls, print, printJson, table } from './style.js';
import { VENDORS } from '../agents/checkers/vendors.js';
import { clean as cleanUp } from '../client/clean.js';
import { providerTable, vendorTable } from '../client/providers.js';
import { currentSettings } from '../client/seating.js';
import { detached } from './session.js';

export async function providers(invocation: Invocation): Promise<number> {
  const asked = VENDORS.filter((vendor) => invocation.options[vendor] === true);
  // As somebody's quota_cmd, it must not call the registry's checker, which is itself.
  const asChecker = asked.length > 0 || process.env.ADVERSARIAL_QUOTA_CHECK !== undefined;
  const rows = asChecker
    ? await vendorTable(asked.length > 0 ? asked : undefined)
    : await providerTable(await currentSettings(resolve(optionsOf(invocation).workdir), invocation.flags));
  if (optionsOf(invocation).json)
    printJson({
      results: Object.fromEntries(
        rows.map(({ alias, snapshot, state }) => [alias, { ...toQuotaResult(snapshot), status: state }]),
      ),
    });
  else
    print(
      withoutControls(
        table([
          ['PROVIDER', 'SEATS', 'STATE', 'QUOTA'],
          ...rows.map(({ alias, seats, state, snapshot }) => [alias, seats.join(', '), state, describeQuota(snapshot)]),
        ]),
      ),
    );
  return 0;
}

export async function clean(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const { worktrees, logs, removed, kept } = await cleanUp(await openRuns(options), options);
  print(`Removed ${counted(worktrees, 'idle worktree')} and the logs of ${counted(logs, 'finished run')}.`);
  if (removed.length > 0) print(`Removed, with their branches: ${listed(removed)}.`);
  if (kept.length > 0)
    print(
      `Kept, since their work has not landed: ${listed(kept)}.${options.unlanded ? '' : ' --unlanded removes them too.'}`,
    );
  return 0;
}

export async function mcp(invocation: Invocation): Promise<number> {
  const { serveMcp } = await import('../mcp/server.js');
  process.chdir(optionsOf(invocation).workdir);
  await serveMcp(detached, VERSION);
  return 0;
}
