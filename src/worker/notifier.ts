// The user's notify command, which hears whenever a run ends or needs them.
import { messageOf } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { outcomeOf } from '../model/life.js';
import { outcome, reasonOf } from '../model/outcome.js';
import type { Question } from '../model/question.js';
import { openQuestions, type RunState } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { AwakeTimer } from '../process/awake.js';
import { startChild } from '../process/child.js';
import { finalOf, type Final } from '../reports/final.js';
import { appendIssue } from '../reports/folder.js';
import { masked } from '../reports/masked.js';
import { unconfirmedCommands } from '../store/memory.js';
import { beginNotifying } from '../store/notifying.js';

/** Most questions pause their run within this time, and the user is then told of the pause instead. */
const QUESTION_MS = 5000;

export class Notifier {
  #sending: Promise<void> = Promise.resolve();

  constructor(private readonly commonDir: string) {}

  ended(state: RunState): void {
    this.#send(state, () => finalOf(masked(state)));
  }

  /** Other steps of a plan may work for hours while one waits for an answer. */
  asked(state: RunState, question: Question): void {
    const tell = () => {
      if (outcomeOf(state) || !openQuestions(state).some(({ id }) => id === question.id)) return;
      const reason = masked(reasonOf(outcome('PAUSED', 'QUESTION', question.text)), state);
      this.#send(state, () => ({ ...finalOf(masked(state)), verdict: 'PAUSED', reason }));
    };
    setTimeout(tell, QUESTION_MS).unref();
  }

  finished(): Promise<void> {
    return this.#sending;
  }

  #send(state: RunState, report: () => Final): void {
    const { notifyCmd } = state.settings;
    if (!notifyCmd || unconfirmedCommands(this.commonDir, state.settings).includes(`notify-cmd: ${notifyCmd}`)) return;

    const line = `${JSON.stringify(report())}\n`;
    const release = beginNotifying(this.commonDir);
    this.#sending = this.#sending
      .then(() => runCommand(notifyCmd, state.origin.checkout, line))
      .catch((error: unknown) => complain(state, messageOf(error)))
      .finally(release);
  }
}

async function runCommand(command: string, cwd: string, input: string): Promise<void> {
  const timeout = new AbortController();
  const timer = new AwakeTimer(LIMITS.notifyMs, () => timeout.abort());
  let output = '';
  const onOutput = (chunk: Buffer) => (output = (output + chunk.toString()).slice(-500));
  const { failure } = await startChild({ command: { shell: command }, cwd, input, signal: timeout.signal, onOutput })
    .exit;
  timer.cancel();
  if (timeout.signal.aborted) throw new Error(`It did not end within ${LIMITS.notifyMs / 1000} seconds.`);
  if (failure) throw new Error(`It ${failure}. ${oneLine(output, 500)}`);
}

/** The run's verdict stands, and its journal may have another writer by now. */
function complain(state: RunState, why: string): void {
  const message = masked(`The notify command of ${state.id} failed. ${why}`.trim(), state);
  process.stderr.write(`${message}\n`);
  appendIssue(state, `${message}\n\n`);
}
