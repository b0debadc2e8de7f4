import stringWidth from 'string-width';
import { diffOf } from '../client/changes.js';
import { listDismissals, withdrawDismissal } from '../client/dismissals.js';
import { placeOf } from '../model/finding.js';
import { headOf, shownBaseOf, trackOf } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { openRuns, optionsOf, runNamed, type Invocation } from './invocation.js';
import { Progress } from './progress.js';
import { printResult } from './result.js';
import { Session } from './session.js';
import { withoutControls, print, printJson, table } from './style.js';

export async function show(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const runs = await openRuns(options);
  const id = runNamed(runs, invocation.args[0]);
  if (options.follow) {
    const progress = new Progress(options);
    runs.listen(id, progress.hear);
    await runs.settled(id).finally(() => progress.close());
  }
  const state = runs.read(id);
  const main = trackOf(state);
  if (!options.diff)
    printResult(state, {
      ...options,
      showCosts: invocation.flags.showCosts,
      interrupted: runs.summary(id).status === 'interrupted',
    });
  else if (main) {
    const patch = (await diffOf(runs, shownBaseOf(state, main), headOf(main).tree))
      .map((change) => change.patch)
      .join('');
    process.stdout.write(process.stdout.isTTY ? withoutControls(patch) : patch);
  }
  return 0;
}

export async function dismissals(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const session = new Session(options);
  const runs = await openRuns(options, session.launch);
  if (options.withdraw !== undefined) await withdrawDismissal(runs, options.withdraw).finally(() => session.close());
  const all = listDismissals(runs);
  const rows = all.map((it) => [it.id, placeOf(it), it.summary, it.reason].map((cell) => oneLine(cell, 60)));
  if (options.json) printJson(all);
  else
    print(
      all.length === 0
        ? 'No dismissals are remembered.'
        : table([['ID', 'WHERE', 'FINDING', 'REASON'], ...rows], stringWidth),
    );
  return 0;
}
