import { setTimeout as sleep } from 'node:timers/promises';
import type { Section } from '../../agents/prompt.js';
import { Halt } from '../../model/outcome.js';
import type { ReplyKind } from '../../model/replies.js';
import type { Run } from '../run.js';
import { attempt } from './attempt.js';
import { keepToBudget } from './budget.js';
import { chooseAgent, markRefused } from './choose-agent.js';
import { calledSchema, keyOf, type Called, type CallSpec } from './spec.js';

/** Gets a readable reply, or ends the work. A call that has finished is never made again. */
export async function callAgent<Kind extends ReplyKind>(run: Run, spec: CallSpec<Kind>): Promise<Called<Kind>> {
  const { role, track } = spec;
  const key = keyOf(spec);
  const known = run.recall(key, calledSchema(spec.kind));
  if (known) return known;

  const { settings } = run.state;
  const added: Section[] = [];
  const tries = { unreadable: 0, transient: 0 };
  for (;;) {
    const result = await run.shared.queues.calls(async () => {
      run.signal.throwIfAborted();
      keepToBudget(run);
      const seat = await chooseAgent(run, spec);
      const again = { ...spec, sections: [...spec.sections, ...added], warned: tries.unreadable > 0 };
      return {
        seat,
        ...(await run.pool.with('agent', track.id, (worktree) => attempt(run, again, { key, seat, worktree }))),
      };
    });
    if (result.ended === 'well') return result.called;

    const who = `The ${role} (${result.seat.name})`;
    const { ended, message } = result;
    if (ended === 'intervened') {
      added.push({
        title: 'A note from the user',
        says: `An earlier attempt went silent and was ended. The user says:\n\n${message}`,
      });
    } else if (ended === 'unreadable') {
      if (++tries.unreadable > 1)
        throw new Halt('NOT_VERIFIED', 'UNREADABLE_REPLY', `${who} twice gave no usable reply. ${message}`);
      added.push({
        title: 'Your last reply could not be used',
        says: 'Answer again, in full and as asked above. This was wrong:',
        data: message,
      });
    } else if (ended === 'limit' || ended === 'key') {
      markRefused(run, result.seat, ended, result.quota);
    } else if (ended === 'transient' && tries.transient < settings.retries) {
      await sleep(Math.min(1000 * 2 ** tries.transient++, 60_000), undefined, { signal: run.signal });
    } else if (ended !== 'other' || !result.resumed) {
      // A conversation that failed is gone from the journal, so the next attempt is a fresh one.
      throw new Halt('ERROR', ended === 'sandbox' ? 'SANDBOX_FAILED' : 'AGENT_FAILED', `${who} ${message}`);
    }
  }
}
