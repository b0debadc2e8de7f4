// A restart of the machine ends the queue's process. The first window that sees its tasks starts it again.
import { wakeQueue } from '../../client/queue/arrange.js';
import type { Repositories } from '../repositories.js';

export function wakeQueues(repositories: Repositories): void {
  const withTasks = repositories.listed().filter(({ summary }) => summary.queue);
  for (const runs of new Set(withTasks.map((run) => run.runs))) wakeQueue(runs);
}
