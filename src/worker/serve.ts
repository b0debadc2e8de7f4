// The process that holds a run's lock is its only writer. It works until the run is at rest and its inbox is empty.
import { setTimeout as sleep } from 'node:timers/promises';
import { isWatched, keepsWatching } from '../model/pull-request.js';
import { endWatch, Watch } from '../moves/forge/watch.js';
import { messageOf, Refusal, UsageError } from '../model/errors.js';
import type { Event } from '../model/events.js';
import { outcomeOf } from '../model/life.js';
import { headOf, trackOf, type RunState } from '../model/state.js';
import { statusOf } from '../model/status.js';
import { keepingAwake } from '../process/keep-awake.js';
import { reportFailedCall, writeReports } from '../reports/write.js';
import { Run } from '../moves/run.js';
import { discard, waitingCommandIds, readCommand } from '../store/inbox.js';
import { Journal } from '../store/journal.js';
import { lockUnlessHeld } from '../store/lock.js';
import { runFiles } from '../store/paths.js';
import { drive } from '../workflows/drive.js';
import { carryOut, interrupted, stopped } from './commands.js';
import { Notifier } from './notifier.js';

const INBOX_POLL_MS = 100;

export interface Host {
  /** Stops the run. */
  signal?: AbortSignal;
  /** Nobody attends it, so a signal comes from the system, as at a restart, and not from the user. */
  isDetached?: boolean;
  /** Hears each new event as it is written. */
  listener?: (event: Event, state: RunState) => void;
}

export async function serve(commonDir: string, id: string, host: Host = {}): Promise<void> {
  const files = runFiles(commonDir, id);
  const notifier = new Notifier(commonDir);
  // A client posts, then looks at the lock; a worker lets go of the lock, then looks for post. So no command is missed.
  do {
    const release = await lockUnlessHeld(files.lock);
    if (!release) break;
    try {
      await new Worker(new Run(new Journal(files.journal), commonDir), host, notifier).work();
    } finally {
      release();
    }
  } while (waitingCommandIds(files.inbox).length > 0 && !host.signal?.aborted);
  await notifier.finished();
}

class Worker {
  #due = false;
  #driving = false;
  /** The run has come to an end that the user did not bring about with a command. */
  #hasNews = false;
  #looks?: Watch;
  #reading: Promise<void> = Promise.resolve();
  #reporting: Promise<void> = Promise.resolve();

  constructor(
    readonly run: Run,
    readonly host: Host,
    readonly notifier: Notifier,
  ) {
    if (host.listener) run.journal.listen(host.listener);
    run.journal.listen((event, state) => {
      const call = event.type === 'call-ended' && event.failure ? state.calls[event.id] : undefined;
      if (call) this.#report(() => reportFailedCall(state, call, run.files.log(call.id)));
      if (event.type === 'asked') notifier.asked(state, event.question);
      if (event.type === 'ended') this.#hasNews = this.#driving || event.outcome.code === 'QUEUE_GAVE_UP';
    });
  }

  async work(): Promise<void> {
    const { run, host } = this;
    const stop = () => run.stop(host.isDetached ? interrupted() : stopped());
    host.signal?.addEventListener('abort', stop);
    try {
      await this.#readInbox();
      this.#due ||= run.state.starts === 0 && statusOf(run.state) === 'running';
      while (this.#due && !host.signal?.aborted) {
        await this.#drive();
        await this.#readInbox();
        if (keepsWatching(run.state)) await this.#watch();
      }
      if (this.#looks && isWatched(run.state)) endWatch(run);
      await this.#reportAndNotify();
    } finally {
      host.signal?.removeEventListener('abort', stop);
      await run.pool.close();
    }
  }

  async #drive(): Promise<void> {
    const { run } = this;
    this.#due = false;
    this.#driving = true;
    const poll = setInterval(() => {
      this.#readInbox().catch((error: unknown) =>
        run.stop(error instanceof Error ? error : new Error(messageOf(error))),
      );
    }, INBOX_POLL_MS);
    try {
      const driving = keepingAwake(() => drive(run));
      // An older run's verdict must not be found among the reports while this one goes on, or after it has crashed.
      this.#writeReports();
      await driving;
    } finally {
      clearInterval(poll);
      await this.#reading;
      this.#driving = false;
    }
    // An answer that came during the stretch matters only if the stretch ended waiting for it.
    this.#due &&= outcomeOf(run.state)?.verdict === 'PAUSED';
  }

  /** The run is at rest and takes commands as usual, until its pull request has work for it or is closed. */
  async #watch(): Promise<void> {
    const { run, host } = this;
    await this.#reportAndNotify();
    await run.pool.close();
    const watch = (this.#looks ??= new Watch(run));
    while (!this.#due && keepsWatching(run.state) && !host.signal?.aborted) {
      await sleep(INBOX_POLL_MS);
      await this.#readInbox();
      this.#due ||= keepsWatching(run.state) && (await watch.findsWork());
    }
  }

  #readInbox(): Promise<void> {
    return (this.#reading = this.#reading.then(async () => {
      const { inbox } = this.run.files;
      for (const id of waitingCommandIds(inbox)) {
        // A run that is about to be driven must not be taken for one at rest.
        if (this.#due && !this.#driving && readCommand(inbox, id)?.type !== 'answer') return;
        if (!(await this.#open(id))) return;
        discard(inbox, id);
      }
    }));
  }

  /** False if the command must wait. */
  async #open(id: string): Promise<boolean> {
    const { run } = this;
    if (this.#driving && outcomeOf(run.state)) return false;
    try {
      const command = readCommand(run.files.inbox, id);
      if (!command)
        throw new Refusal('The command could not be read. It may come from another version of Adversarial Loop.');
      const after = await carryOut(run, command, this.#driving);
      if (after === 'wait') return false;
      this.#due ||= after === 'work';
      run.record({ type: 'command-done', id });
    } catch (error) {
      const refused = error instanceof Refusal || error instanceof UsageError;
      run.record({
        type: 'command-done',
        id,
        ...(refused
          ? { refusal: error.message, mend: error instanceof Refusal ? error.mend : undefined }
          : { failure: messageOf(error) }),
      });
    }
    return true;
  }

  /** In this order, so that the notify command can read the reports. */
  async #reportAndNotify(): Promise<void> {
    this.#writeReports();
    await this.#reporting;
    if (this.#hasNews) this.notifier.ended(this.run.state);
    this.#hasNews = false;
  }

  #writeReports(): void {
    const { run } = this;
    this.#report(() =>
      writeReports(run.state, () => {
        const main = trackOf(run.state);
        return main ? run.diff(main.base, headOf(main)).catch(() => []) : Promise.resolve([]);
      }),
    );
  }

  #report(write: () => void | Promise<void>): void {
    this.#reporting = this.#reporting
      .then(write)
      .catch((error: unknown) => this.run.notice(`The reports could not be written. ${messageOf(error)}`));
    this.#reporting.catch(() => undefined); // it is awaited at the end
  }
}
