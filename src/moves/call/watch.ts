// Keeps an eye on a call in progress: its log, what it is doing, its time-out and its silence.
import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { LIMITS } from '../../model/limits.js';
import { Halt } from '../../model/outcome.js';
import type { Role } from '../../model/roles.js';
import { oneLine } from '../../model/words.js';
import { AwakeTimer } from '../../process/awake.js';
import type { Run } from '../run.js';

/** The user ended a silent call, with a note for the next attempt. */
export class Intervention extends Error {}

export class CallWatch {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #log: number;
  readonly #unlisten: () => void;
  readonly #stop = () => this.#controller.abort(this.run.signal.reason);
  #logged = 0;
  #deadline?: AwakeTimer;
  #silence?: AwakeTimer;
  #question?: string;
  #throttle?: NodeJS.Timeout;
  #activity?: string;
  #activities = 0;

  constructor(
    readonly run: Run,
    readonly call: { id: number; role: Role; timeout: number },
  ) {
    mkdirSync(dirname(run.files.log(call.id)), { recursive: true });
    this.#log = openSync(run.files.log(call.id), 'w', 0o600);
    run.signal.addEventListener('abort', this.#stop);
    if (run.signal.aborted) this.#stop();
    this.#unlisten = run.journal.listen((event) => {
      if (event.type !== 'answered' || event.question !== this.#question) return;
      this.#question = undefined;
      if (event.answer.choice === 'wait') this.#silence?.restart();
      else if (event.answer.choice === 'intervene') this.#controller.abort(new Intervention(event.answer.text));
      else this.#controller.abort(new Halt('STOPPED', 'STOPPED', `You ended a ${call.role} that had gone silent.`));
    });
    this.onWaiting(false);
  }

  readonly onWaiting = (waiting: boolean): void => {
    this.#deadline?.cancel();
    this.#silence?.cancel();
    this.#silence = undefined;
    if (waiting) return;
    const { role, timeout } = this.call;
    const late = new Halt(
      'ERROR',
      'TIMEOUT',
      `The ${role} timed out after ${timeout} s. Give it more time, then resume.`,
    );
    this.#deadline = new AwakeTimer(timeout * 1000, () => this.#controller.abort(late));
    this.#silence = new AwakeTimer(LIMITS.silenceMs, () => this.#guarded(() => this.#askAboutSilence()));
  };

  readonly onOutput = (chunk: Buffer): void => {
    this.#silence?.restart();
    this.#guarded(() => {
      this.#withdraw();
      if (this.#logged > LIMITS.logBytes) return;
      this.#logged += chunk.length;
      appendFileSync(
        this.#log,
        this.#logged > LIMITS.logBytes ? `\n[The log ends at ${LIMITS.logBytes} bytes.]\n` : chunk,
      );
    });
  };

  /** The pause between entries grows, so that the chattiest agent cannot swell the journal. */
  readonly onActivity = (text: string): void => {
    this.#activity = text;
    if (this.#throttle) return;
    this.#activity = undefined;
    this.#guarded(() => this.run.record({ type: 'call-active', id: this.call.id, text: oneLine(text, 200) }));
    this.#throttle = setTimeout(
      () => {
        this.#throttle = undefined;
        if (this.#activity !== undefined) this.onActivity(this.#activity);
      },
      50 + 2 * this.#activities++,
    );
  };

  close(): void {
    this.#deadline?.cancel();
    this.#silence?.cancel();
    clearTimeout(this.#throttle);
    this.run.signal.removeEventListener('abort', this.#stop);
    this.#unlisten();
    closeSync(this.#log);
    this.#withdraw();
  }

  #askAboutSilence(): void {
    if (this.#question || this.run.state.settings.yes) return;
    this.#question = `silent-${this.run.state.seq}`;
    const choices = [
      { id: 'wait', label: 'Keep waiting' },
      { id: 'intervene', label: 'Intervene: try again with a note', takes: 'text' as const },
      { id: 'abort', label: 'Abort' },
    ];
    const text = `The ${this.call.role} has been silent for ${LIMITS.silenceMs / 60_000} minutes. It goes on meanwhile.`;
    this.run.record({ type: 'asked', question: { id: this.#question, text, choices, recommended: 'wait' } });
  }

  #withdraw(): void {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.run.record({ type: 'withdrawn', question });
  }

  /** These run in timers and stream handlers, where an error (a full disk) would leave the agent running. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#controller.abort(error);
    }
  }
}
