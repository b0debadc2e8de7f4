// What an agent's events have shown so far of one call.
import * as z from 'zod';
import { LIMITS } from '../../model/limits.js';
import type { QuotaSnapshot } from '../../model/providers.js';
import { sumUsage, type Usage } from '../../model/usage.js';
import { oneLine } from '../../model/words.js';
import { AwakeTimer } from '../../process/awake.js';
import { Tail } from '../../process/tail.js';
import type { AgentCall, AgentFailure, AgentResult } from '../adapter.js';
import { readFailure, setbackOf } from '../failures.js';

const SUBJECTS = ['command', 'pattern', 'file_path', 'filePath', 'path', 'query', 'url'];
/** How long a program may stay after its turn, for example to wait for a command that it left in the background. */
const LINGER_MS = 30_000;

export class Turn {
  conversation?: string;
  usage?: Usage;
  quota?: QuotaSnapshot;
  /** The agent said that its turn is over. Without that, its last words are no reply. */
  finished = false;
  /** Why it failed, in its own words. */
  error?: string;
  /** The type that it gave that error, which counts for more than the words. */
  errorKind?: AgentFailure['kind'];
  /** A failure whose kind is known for certain. */
  failure?: AgentFailure;
  #reply = new Tail(LIMITS.replyBytes);
  readonly #abandoned = new AbortController();
  #lingering?: AwakeTimer;

  constructor(private readonly call: Pick<AgentCall, 'cwd' | 'signal' | 'onActivity'>) {}

  get signal(): AbortSignal {
    return AbortSignal.any([this.call.signal, this.#abandoned.signal]);
  }

  /** A whole message. The last one is the reply. */
  say(text: string): void {
    this.#reply = new Tail(LIMITS.replyBytes);
    this.sayMore(text);
    if (!/^\s*[{[`]/.test(text)) this.doing(text);
  }

  sayMore(text: string): void {
    this.#reply.add(Buffer.from(text));
  }

  doing(text: string): void {
    const line = oneLine(text.slice(0, 2000).replaceAll(`${this.call.cwd}/`, ''));
    if (line) this.call.onActivity(line);
  }

  /** What it said before using a tool was not its reply. */
  uses(tool: string, input?: unknown): void {
    const fields = z.record(z.string(), z.unknown()).safeParse(input).data ?? {};
    const subject = SUBJECTS.map((key) => fields[key]).find((value) => typeof value === 'string');
    this.say('');
    this.doing(`${tool} ${subject ?? ''}`);
  }

  spend(usage: Usage): void {
    this.usage = sumUsage([this.usage, usage]);
  }

  /** Its turn is over for good, so it is ended if it does not leave by itself. */
  finish(): void {
    this.finished = true;
    this.#lingering ??= new AwakeTimer(LINGER_MS, () => this.#abandoned.abort());
  }

  /** Ends a call that would only wait or try in vain. */
  abandon(cause: string | AgentFailure): void {
    if (typeof cause === 'string') this.error = cause;
    else this.failure = cause;
    this.#abandoned.abort();
  }

  /** Ends the turn. `exit` says how the process failed, if it did; `log` is what it printed beside its events. */
  result(exit?: string, log = ''): AgentResult {
    this.#lingering?.cancel();
    const { conversation, usage, quota, failure, error } = this;
    const result = { reply: this.#reply.text(), clipped: this.#reply.overflowed, conversation, usage, quota };
    if (this.call.signal.aborted) return { ...result, failure: { kind: 'other', message: 'was stopped' } };
    if (failure) return { ...result, failure };
    const endedByUs = this.#abandoned.signal.aborted;
    if (this.finished && !error && (!exit || endedByUs)) return result;

    // An event's reset time is exact, where a message's is rounded.
    const refusal = quota?.status === 'RATE-LIMITED' ? quota : undefined;
    const read = error ? readFailure('failed', error) : readFailure(exit ?? 'ended without finishing its turn', log);
    return { ...result, ...setbackOf(this.errorKind ?? read.failure.kind, read.failure.message, refusal?.resets_at) };
  }
}
