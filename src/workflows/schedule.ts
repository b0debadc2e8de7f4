import { isPause } from '../moves/ask.js';
import type { Run } from '../moves/run.js';

interface Job {
  id: string;
  after: readonly string[];
  work: () => Promise<void>;
}

/**
 * Starts each job the moment that those before it are over. A job that halts holds up only those after it, and
 * one that waits for an answer starts again when the answer comes. At the end, the first halt is thrown.
 */
export async function schedule(run: Run, jobs: readonly Job[]): Promise<void> {
  const waiting = new Set(jobs);
  const over = new Set<string>();
  const halted = new Map<Job, unknown>();
  let running = 0;
  let wake: () => void = () => undefined;
  const unlisten = run.journal.listen(({ type }) => {
    if (type !== 'answered') return;
    for (const [job, error] of halted) if (isPause(error) && halted.delete(job)) waiting.add(job);
    wake();
  });

  for (;;) {
    for (const job of waiting) {
      if (running >= run.state.settings.concurrency || run.signal.aborted) break;
      if (!job.after.every((id) => over.has(id))) continue;
      waiting.delete(job);
      running++;
      void job
        .work()
        .then(
          () => over.add(job.id),
          (error: unknown) => halted.set(job, error),
        )
        .then(() => {
          running--;
          wake();
        });
    }
    if (running === 0) break;
    await new Promise<void>((resolve) => (wake = resolve));
  }
  unlisten();
  run.signal.throwIfAborted();
  const errors = [...halted.values()];
  if (errors.length > 0) throw errors.find((error) => !isPause(error)) ?? errors[0];
}
