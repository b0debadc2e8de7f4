import stringWidth from 'string-width';
import { reasonOf } from '../model/outcome.js';
import { elapsedMs } from '../model/summary.js';
import { clock } from '../model/words.js';
import { openRuns, optionsOf, type Invocation } from './invocation.js';
import { print, printJson, table } from './style.js';

const two = (value: number) => String(value).padStart(2, '0');

function localTime(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())} ${two(date.getHours())}:${two(date.getMinutes())}`;
}

export async function list(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const runs = (await openRuns(options)).list();
  const rows = runs.map((run) => [
    run.id,
    run.status === 'running' ? `running: ${run.phase}` : run.status,
    run.outcome?.verdict ?? '',
    String(run.round),
    String(run.openFindings),
    run.createdAt ? localTime(run.createdAt) : '',
    clock(elapsedMs(run, Date.now())),
  ]);
  if (options.json)
    printJson(
      runs.map((run) => ({ ...run, outcome: run.outcome && { ...run.outcome, reason: reasonOf(run.outcome) } })),
    );
  else if (runs.length === 0) print('No runs yet. Start one with: adversarial run "what to build"');
  else print(table([['RUN', 'STATUS', 'VERDICT', 'ROUNDS', 'OPEN', 'STARTED', 'TOOK'], ...rows], stringWidth));
  return 0;
}
