import type { ReplyKind } from '../../model/replies.js';
import type { Run } from '../run.js';
import { attempt } from './attempt.js';
import { keepToBudget, keepToQueueBudget } from './budget.js';
import { chooseAgent } from './choose-agent.js';
import { waitForQuota } from './quota-wait.js';
import { Recovery } from './recovery.js';
import { calledSchema, keyOf, type Called, type CallSpec } from './spec.js';

/** Gets a readable reply, or ends the work. A call that has finished is never made again. */
export async function callAgent<Kind extends ReplyKind>(run: Run, spec: CallSpec<Kind>): Promise<Called<Kind>> {
  const key = keyOf(spec);
  const known = run.recall(key, calledSchema(spec.kind));
  if (known) return known;

  const recovery = new Recovery(run, spec);
  async function tryOnce() {
    run.signal.throwIfAborted();
    keepToBudget(run);
    await keepToQueueBudget(run);
    const seat = await chooseAgent(run, recovery.spec, recovery.passedOver);
    if ('spent' in seat) return seat;
    const tried = run.pool.with('agent', spec.track.id, (worktree) =>
      attempt(run, recovery.spec, { key, seat, worktree }),
    );
    return { seat, ...(await tried) };
  }

  // Only the try itself holds a place in the queue, so that a call which sleeps keeps no other waiting.
  for (let waits = 0; ;) {
    const result = await run.shared.queues.calls(tryOnce);
    if ('spent' in result) await waitForQuota(run, spec.role, result.spent, waits++);
    else if (result.ended === 'well') return result.called;
    else await recovery.after(result, result.seat);
  }
}
