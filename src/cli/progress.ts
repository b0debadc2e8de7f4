// What a run is doing, on stderr: a line for each thing that has happened, and on a terminal a live one below them.
import type { Event } from '../model/events.js';
import { outcomeOf, waitingUntilOf } from '../model/life.js';
import { MAIN, type RunState } from '../model/state.js';
import { elapsedMs, PHASES } from '../model/summary.js';
import { clock, counted, oneLine } from '../model/words.js';
import { maskSecrets } from '../project/secrets.js';
import { describeGateRun } from './gates.js';
import { LiveLines } from './live-lines.js';
import { describeSteps } from './steps.js';
import { withoutControls, paint, print } from './style.js';

const PLAIN_ACTIVITY_MS = 5000;
const MOST_LIVE_LINES = 8;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

const where = (track: string) => (track === MAIN ? '' : `${track}: `);
const inRound = (round: number) => (round > 0 ? `, round ${round}` : '');

function lineFor(event: Event, state: RunState): string | undefined {
  switch (event.type) {
    case 'started':
      return [
        `${state.starts > 1 ? 'Going on with' : 'Started'} ${state.id}`,
        ...(state.starts > 1 ? [] : intro(state)),
      ].join('\n');
    case 'planned':
      return describeSteps(event.steps);
    case 'noticed':
      return [event.text, event.inTerminal].filter(Boolean).join(' ');
    case 'call-started':
      return `${where(event.call.track)}${PHASES[event.call.role]}${inRound(event.call.round)}: ${event.call.agent} is the ${event.call.role}`;
    case 'call-ended':
      return event.failure && `${where(state.calls[event.id]?.track ?? MAIN)}${oneLine(event.failure, 300)}`;
    case 'gate-ended': {
      const gate = state.gateRuns[event.id];
      return gate && `${where(gate.track)}${describeGateRun(gate)}`;
    }
    case 'reviewed': {
      const raised = event.findings.length > 0 ? `, ${counted(event.findings.length, 'new finding')}` : '';
      return `${where(event.track)}the ${event.review.role} ${event.review.approved ? 'approves' : 'objects'}${raised}`;
    }
    case 'settled':
      return event.track === MAIN ? undefined : `${where(event.track)}${event.outcome.verdict}`;
    case 'waiting':
      return event.until
        ? `No provider has quota. Waiting until ${new Date(event.until).toLocaleString()}.`
        : undefined;
    case 'asked':
      return state.settings.yes ? undefined : `Question ${event.question.id}: ${oneLine(event.question.text, 200)}`;
    case 'answered':
      return `Answer to ${event.question}: ${event.answer.choice}`;
    default:
      return undefined;
  }
}

const intro = ({ job, notices }: RunState): string[] => [
  ...(job.workflow === 'review' ? [`Reviewing: ${job.description}`] : []),
  ...notices,
];

export class Progress {
  readonly #out = process.stderr;
  readonly #live?: LiveLines;
  #state?: RunState;
  #lastLineAt = Date.now();
  #paused = false;
  readonly #held: string[] = [];
  readonly #prompts: boolean;

  /** With `prompts`, questions are put to the user elsewhere. */
  constructor({ ci, prompts = false }: { ci?: boolean; prompts?: boolean }) {
    this.#prompts = prompts;
    if (this.#out.isTTY && this.#out.columns > 0 && !ci)
      this.#live = new LiveLines(this.#out, (frame) => this.#liveLines(frame));
  }

  readonly hear = (event: Event, state: RunState): void => {
    this.#state = state;
    const call =
      event.type === 'call-active' && !this.#live && Date.now() - this.#lastLineAt > PLAIN_ACTIVITY_MS
        ? state.calls[event.id]
        : undefined;
    const line = call ? `${where(call.track)}${call.role}: ${call.activity.at(-1) ?? ''}` : lineFor(event, state);
    if (!line || (event.type === 'asked' && this.#prompts)) return;
    this.#lastLineAt = Date.now();
    const time = paint(this.#out, 'dim', `[${clock(elapsedMs(state, event.at))}]`);
    this.#write(withoutControls(maskSecrets(line)).replace(/^/gm, () => `${time} `));
  };

  /** Leaves the terminal to a prompt. */
  async during<Result>(prompt: () => Promise<Result>): Promise<Result> {
    this.#live?.erase();
    this.#paused = true;
    try {
      return await prompt();
    } finally {
      this.#paused = false;
      this.#write();
    }
  }

  close(): void {
    this.#live?.close();
  }

  #write(...lines: string[]): void {
    this.#held.push(...lines);
    if (this.#paused) return;
    this.#live?.erase();
    for (const line of this.#held.splice(0)) print(line, this.#out);
  }

  #liveLines(frame: number): string[] {
    const state = this.#state;
    if (!state || this.#paused) return [];
    const calls = state.calls
      .filter(({ endedAt }) => !endedAt)
      .map((it) => `${where(it.track)}${PHASES[it.role]}${inRound(it.round)}  ${it.activity.at(-1) ?? ''}`);
    const gates = state.gateRuns
      .filter(({ endedAt }) => !endedAt)
      .map((it) => `${where(it.track)}${it.name} gate  ${it.command}`);
    const doing = [...calls, ...gates].slice(0, MOST_LIVE_LINES);
    if (doing.length === 0 && !outcomeOf(state)) doing.push(waitingUntilOf(state) ? 'waiting for quota' : 'preparing');
    const mark = `${SPINNER.charAt(frame % SPINNER.length)} ${clock(elapsedMs(state, Date.now()))}`;
    const room = this.#out.columns - mark.length - 2;
    return doing.map((text) => `${paint(this.#out, 'cyan', mark)} ${oneLine(maskSecrets(text), room)}`);
  }
}
