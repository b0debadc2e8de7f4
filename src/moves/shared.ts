// What the moves of one stretch of work share. None of it is stored, and a resume starts without it.
import pLimit, { type LimitFunction } from 'p-limit';
import type { FileChange } from '../model/change.js';
import { gateWidthOf } from '../model/gates.js';
import type { QuotaSnapshot } from '../model/providers.js';
import type { Settings } from '../model/settings.js';
import { GateJobs } from './gates/jobs.js';
import type { Joined } from './join.js';

const MERGES_AT_ONCE = 4;

/** Values that are made once for each key. */
class Memo<Value> {
  readonly #values = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.set(key, value);
    return value;
  }

  peek(key: string): Value | undefined {
    return this.#values.get(key);
  }

  values(): Value[] {
    return [...this.#values.values()];
  }
}

export class Shared {
  readonly queues: Record<'calls' | 'gates' | 'warmUps' | 'merges', LimitFunction>;
  /** By name: a branch is moved by one piece of work at a time. */
  readonly branchQueues = new Memo<LimitFunction>();

  /** By pair of trees. A tree never changes, so these cannot go stale. */
  readonly diffs = new Memo<Promise<FileChange[]>>();
  readonly changedPaths = new Memo<Promise<{ path: string; added: boolean }[]>>();
  /** By path, in the commit whose configuration counts. */
  readonly trustedFiles = new Memo<Promise<Buffer | undefined>>();
  /** By the commits that are joined. */
  readonly joins = new Memo<Promise<Joined>>();
  /** By track: a gate's worktree that is prepared while an agent thinks. */
  readonly warmUps = new Memo<Promise<void>>();
  readonly gateJobs = new GateJobs();
  /** The subjects of the repository's newest commits, which show its style. */
  subjects?: Promise<string[]>;

  readonly quota = {
    /** Commands on which a call has failed. They are not tried again before their reset, or a wait. */
    refusals: new Map<string, QuotaSnapshot>(),
    /** The times until which calls are asleep. */
    wakeUps: new Array<number>(),
    /** What was known of quota before this time is out of date. */
    notBefore: 0,
  };

  /** The questions that this stretch has asked. Any other that is still open is out of date. */
  readonly asked = new Set<string>();

  constructor(settings: Settings) {
    this.queues = {
      calls: pLimit(settings.concurrency),
      gates: pLimit(gateWidthOf(settings)),
      warmUps: pLimit(gateWidthOf(settings)),
      merges: pLimit(MERGES_AT_ONCE),
    };
  }

  /** Waits for the work that was started ahead of need. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.warmUps.values(), this.gateJobs.stopAll(), this.subjects]);
  }
}
