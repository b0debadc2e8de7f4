// Showing the queue and arranging it.
import { queueRun } from '../client/queue/add.js';
import { moveTask, removeTask, setBudget, setPaused, wakeQueue } from '../client/queue/arrange.js';
import type { StartRequest } from '../client/request.js';
import type { Runs } from '../client/runs.js';
import { UsageError } from '../model/errors.js';
import { EXIT } from '../model/exit-code.js';
import type { Job } from '../model/job.js';
import { describeQueue } from '../model/morning.js';
import { parsePlan, type PlanStep } from '../model/plan.js';
import { stepsToBuild, withDependencies } from '../model/plan/order.js';
import { waitingTasks, workingTasks } from '../model/queue.js';
import { dollarsIn } from '../model/usage.js';
import { oneLine } from '../model/words.js';
import { masked } from '../reports/masked.js';
import { readQueue } from '../store/queue.js';
import { openRuns, optionsOf, runNamed, type Invocation, type Options } from './invocation.js';
import { detached } from './session.js';
import { describeSteps } from './steps.js';
import { print, printJson, table, withoutControls } from './style.js';

const USAGE = 'Give one of: pause, resume, move RUN PLACE, remove RUN, budget DOLLARS, budget none.';

export async function queue(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const runs = await openRuns(options, detached);
  await arrange(runs, invocation.args);
  printQueue(runs, options);
  return EXIT.done;
}

export async function addToQueue(requests: readonly StartRequest[], options: Options): Promise<number> {
  const out = options.json ? process.stderr : process.stdout;
  for (const [index, request] of requests.entries()) {
    const { runs, id, warning } = await queueRun(request, detached);
    const state = masked(runs.read(id));
    for (const notice of [state.notices, warning ?? []].flat()) print(withoutControls(notice), process.stderr);
    print(`Added ${id} to the queue.`, out);
    const steps = state.job.workflow === 'steps' ? stepsAsWritten(state.job) : [];
    if (steps.length > 0) print(describeSteps(steps), out);
    if (index < requests.length - 1) continue;
    printQueue(runs, options);
    print('"adversarial wait" waits for the queue, and sums it up.', out);
  }
  return EXIT.done;
}

function stepsAsWritten({ plan, only }: Extract<Job, { workflow: 'steps' }>): PlanStep[] {
  const steps = stepsToBuild(parsePlan(plan).steps, ({ done }) => done);
  return only ? withDependencies(steps, only) : steps;
}

/** A waiting task does not jump the queue. Resuming it sets the queue going. */
export async function resumeQueue(runs: Runs, options: Options): Promise<number> {
  await setPaused(runs, false);
  printQueue(runs, options);
  return EXIT.done;
}

async function arrange(runs: Runs, [verb, first, second]: readonly string[]): Promise<void> {
  if (verb === undefined) wakeQueue(runs);
  else if (verb === 'pause' || verb === 'resume') await setPaused(runs, verb === 'pause');
  else if (verb === 'remove' && first) await removeTask(runs, runNamed(runs, first));
  else if (verb === 'move' && first && second) await moveTask(runs, runNamed(runs, first), placeIn(second));
  else if (verb === 'budget' && first) await setBudget(runs, budgetIn(first));
  else throw new UsageError(USAGE);
}

function placeIn(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new UsageError(`"${typed}" is not a place in the queue. The first is 1.`);
  return Number(typed);
}

function budgetIn(typed: string): number | undefined {
  const sum = dollarsIn(typed);
  if (sum === undefined && typed !== 'none')
    throw new UsageError(`"${typed}" is not a sum of dollars, such as 20 or 7.50.`);
  return sum;
}

function printQueue(runs: Runs, { json }: { json?: boolean }): void {
  const all = runs.list();
  const state = readQueue(runs.repository.commonDir);
  const [working, waiting] = [workingTasks(all), waitingTasks(state, all)];
  if (json) {
    printJson({ paused: state.paused, budget: state.budget?.limit, tasks: [...working, ...waiting] });
    return;
  }
  const asking = all.filter((run) => run.queue && run.status === 'paused');
  const rows = [
    ...asking.map(({ id, title }) => ['needs you', id, oneLine(title, 70)]),
    ...working.map(({ id, title }) => ['now', id, oneLine(title, 70)]),
    ...waiting.map(({ id, title }, index) => [String(index + 1), id, oneLine(title, 70)]),
  ];
  const tasks = rows.length > 0 ? table([['PLACE', 'RUN', 'TASK'], ...rows]) : 'The queue is empty.';
  print([tasks, ...describeQueue(state, all)].join('\n'));
}
