import { markAsSeen, morningOf, untilAllAtRest } from '../client/queue/morning.js';
import type { Runs } from '../client/runs.js';
import { EXIT } from '../model/exit-code.js';
import { groupSchema, HEADINGS, type Row } from '../model/morning.js';
import type { RunSummary } from '../model/summary.js';
import { describeUsage, sumUsage } from '../model/usage.js';
import { oneLine } from '../model/words.js';
import { openRuns, optionsOf, type Invocation } from './invocation.js';
import { nextCommands } from './next-commands.js';
import { detached } from './session.js';
import { indented, paint, print, printJson } from './style.js';

export async function wait(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const runs = await openRuns(options, detached);
  await untilAllAtRest(runs, progressPrinter());
  const { rows, aboutQueue } = morningOf(runs);
  if (options.json) printJson(rows);
  else print(describeAll(runs, rows, aboutQueue));
  markAsSeen(runs, rows);
  return rows.find(({ exitCode }) => exitCode !== EXIT.done)?.exitCode ?? EXIT.done;
}

/** A line on stderr whenever a run begins to work, or ends. */
function progressPrinter(): (all: readonly RunSummary[]) => void {
  const working = new Set<string>();
  return (all) => {
    for (const { id, status } of all.toReversed()) {
      if ((status === 'running') === working.has(id)) continue;
      print(`${id}: ${status}`, process.stderr);
      if (!working.delete(id)) working.add(id);
    }
  };
}

function describeAll(runs: Runs, rows: readonly Row[], aboutQueue: readonly string[]): string {
  if (rows.length === 0) return 'Nothing has run since the last summary.';
  const groups = groupSchema.options.flatMap((group) => {
    const members = rows.filter((row) => row.group === group);
    const title = paint(process.stdout, 'bold', `${HEADINGS[group]} (${members.length})`);
    return members.length === 0 ? [] : [title, ...members.map((row) => indented(describeRow(runs, row)))].join('\n');
  });
  const cost = describeUsage(sumUsage(rows.map(({ usage }) => usage))) || 'not reported';
  return [...groups, [`Cost: ${cost}`, ...aboutQueue].join('\n')].join('\n\n');
}

function describeRow(runs: Runs, { id, title, status, why, assumptions, usage, recommended }: Row): string {
  const cost = describeUsage(usage);
  const heading = `${id}: ${oneLine(title)}${cost && ` (${cost})`}`;
  if (status === 'queued') return heading;
  const [command] = (recommended && nextCommands(runs.read(id), status)[0]) ?? [];
  const details = [
    oneLine(why, 600),
    ...assumptions.map((assumption) => `Assumed: ${oneLine(assumption, 300)}`),
    ...(command ? [`Next: adversarial ${command}`] : []),
  ];
  return `${heading}\n${indented(details.join('\n'))}`;
}
