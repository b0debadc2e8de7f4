// A command that sets a run to work: in this process, where Ctrl-C reaches it, or detached.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { detachedWorker, type Launcher } from '../client/launch.js';
import { wakeQueue } from '../client/queue/arrange.js';
import type { Runs } from '../client/runs.js';
import type { Command } from '../model/commands.js';
import { EXIT, exitCodeOf } from '../model/exit-code.js';
import { outcomeOf } from '../model/life.js';
import { openQuestions, type RunState } from '../model/state.js';
import { renderMarkdown } from '../reports/markdown.js';
import { masked } from '../reports/masked.js';
import { QUEUE } from '../store/queue.js';
import { serve } from '../worker/serve.js';
import { untilSignalled } from '../worker/signals.js';
import type { Options } from './invocation.js';
import { Progress } from './progress.js';
import { canPrompt, promptFor } from './prompt.js';
import { printResult } from './result.js';
import { renderAnnotations } from '../reports/github.js';

export const detached = detachedWorker(fileURLToPath(new URL('worker.js', import.meta.url)));

export class Session {
  readonly #progress: Progress;
  #signal?: AbortSignal;
  #serving: Promise<void>[] = [];
  /** The state as this process's own worker has it. */
  #state?: RunState;
  #onQuestion: () => void = () => undefined;

  constructor(readonly options: Options) {
    this.#progress = new Progress({ ci: options.ci, prompts: canPrompt(options) });
  }

  readonly launch: Launcher = (commonDir, id) => {
    if (this.options.detach || id === QUEUE) return detached(commonDir, id);
    const serving = serve(commonDir, id, {
      signal: (this.#signal ??= untilSignalled()),
      listener: (event, state) => {
        this.#state = state;
        this.#progress.hear(event, state);
        if (event.type === 'asked' || event.type === 'answered' || event.type === 'withdrawn')
          setImmediate(this.#onQuestion);
      },
    });
    serving.catch(() => undefined); // it is awaited with the rest
    this.#serving.push(serving);
  };

  /** Has a command taken, and waits for a worker of this process, if one took it, to finish. */
  async tell(runs: Runs, id: string, command: Command): Promise<void> {
    await this.send(runs, id, command);
    await this.close();
  }

  /** Waits for the workers of this process to finish. */
  async close(): Promise<void> {
    await this.#served();
    this.#progress.close();
  }

  async send(runs: Runs, id: string, command: Command): Promise<void> {
    const sending = runs.send(id, command);
    // A worker of ours that fails, as on a full disk, says why sooner than the wait for its answer would.
    const failed = sleep(50)
      .then(() => Promise.all(this.#serving))
      .then(() => sending);
    await Promise.race([sending, failed]);
  }

  /** Sees the run through, prints how it ended, and returns the exit code. */
  async attend(runs: Runs, id: string): Promise<number> {
    const state = this.options.detach ? await this.#untilUnderWay(runs, id) : await this.#untilAtRest(runs, id);
    this.#progress.close();
    // After a restart of the machine, going on with one task goes on with the queue.
    if (state.origin.queue) wakeQueue(runs);
    printResult(state, this.options);
    if (this.options.ci && process.env.GITHUB_ACTIONS && outcomeOf(state)) this.#tellGitHub(masked(state));
    return outcomeOf(state)
      ? exitCodeOf(state)
      : this.options.detach || runs.hasWorker(id)
        ? EXIT.done
        : EXIT.unfinished;
  }

  async #untilAtRest(runs: Runs, id: string): Promise<RunState> {
    const prompting = canPrompt(this.options) ? this.#prompter(runs, id) : undefined;
    for (let served = -1; served !== this.#serving.length;) {
      served = this.#serving.length;
      await this.#served();
      await prompting?.();
    }
    // If another worker has the run, it is left to that one.
    return this.#state ?? runs.read(id);
  }

  async #served(): Promise<void> {
    for (const serving of this.#serving) await serving;
  }

  /** Puts each open question to the user, while the rest of the run goes on. The result waits for their answers. */
  #prompter(runs: Runs, id: string): () => Promise<void> {
    let current: { id: string; moot: AbortController; done: Promise<void> } | undefined;
    const passedOver = new Set<string>();
    const next = () => {
      const open = this.#state ? openQuestions(this.#state) : [];
      if (current && !open.some((it) => it.id === current?.id)) current.moot.abort();
      const question = open.find((it) => !passedOver.has(it.id));
      if (current || !question || this.#signal?.aborted) return;
      const moot = new AbortController();
      const done = this.#progress
        .during(() => promptFor(question, moot.signal))
        .then(async (answer) => {
          if (answer) await this.send(runs, id, { type: 'answer', question: question.id, answer });
          else passedOver.add(question.id);
          current = undefined;
          next();
        });
      current = { id: question.id, moot, done };
    };
    this.#onQuestion = next;
    return async () => {
      next();
      while (current) await current.done;
    };
  }

  /** Long enough to show what the user must know before any call. */
  async #untilUnderWay(runs: Runs, id: string): Promise<RunState> {
    const { calls } = runs.read(id);
    const before = calls.length;
    const deadline = Date.now() + 2000;
    while (
      Date.now() < deadline &&
      calls.length === before &&
      (runs.hasWorker(id) || runs.summary(id).status === 'running')
    ) {
      await sleep(20);
      runs.read(id);
    }
    for (const notice of runs.read(id).notices)
      this.#progress.hear({ type: 'noticed', text: notice, at: Date.now() }, runs.read(id));
    return runs.read(id);
  }

  #tellGitHub(state: RunState): void {
    (this.options.json ? process.stderr : process.stdout).write(renderAnnotations(state));
    const summary = process.env.GITHUB_STEP_SUMMARY;
    if (summary) appendFileSync(summary, renderMarkdown(state));
  }
}
