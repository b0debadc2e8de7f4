// What follows a try that failed: a pause, a note to the agent, another agent, or the end of the work.
import { setTimeout as sleep } from 'node:timers/promises';
import { obstacleTo } from '../../agents/obstacles.js';
import type { Section } from '../../agents/prompt.js';
import { Halt } from '../../model/outcome.js';
import type { ReplyKind } from '../../model/replies.js';
import { ROLES } from '../../model/roles.js';
import { candidatesFor } from '../../model/seating.js';
import type { Run } from '../run.js';
import type { Setback } from './attempt.js';
import { providersFor, refusalOf, seatCommand, type Seated } from './choose-agent.js';
import type { CallSpec } from './spec.js';

const RETRY_PAUSES_S = [2, 20, 120];
const LONGEST_RETRY_PAUSE_S = 300;
/** A try that lasted this long was at work, so its failure is not one more in a row. */
const LONG_TRY_MS = 15 * 60_000;

export class Recovery<Kind extends ReplyKind> {
  /** Commands that have failed this call for another reason than their quota. */
  readonly passedOver = new Set<string>();
  #retries = 0;

  /** `spec` is what the next try asks for. */
  constructor(
    private readonly run: Run,
    public spec: CallSpec<Kind>,
  ) {}

  /** Resolves when the next try may begin, and throws if there is to be none. */
  async after(setback: Setback, seat: Seated): Promise<void> {
    const { ended, message } = setback;
    switch (ended) {
      case 'intervened':
        this.#tell({
          title: 'A note from the user',
          says: `An earlier attempt went silent and was ended. The user says:\n\n${message}`,
        });
        break;
      case 'unreadable':
        this.#askAgain(seat, message);
        break;
      case 'limit':
      case 'key':
        this.#markRefused(seat, ended, setback);
        break;
      case 'throttled':
        if (!(await this.#pausedToRetry(seat, setback))) this.#markRefused(seat, 'limit', setback);
        break;
      case 'transient':
        if (!(await this.#pausedToRetry(seat, setback))) this.#passOver(seat, setback);
        break;
      case 'declined':
        this.#passOver(seat, setback);
        break;
      case 'sandbox':
      case 'other':
        await this.#afterOwnFault(seat, setback);
    }
  }

  async #afterOwnFault(seat: Seated, setback: Setback): Promise<void> {
    // A conversation that failed is gone from the journal, so the next try is a fresh one.
    if (setback.ended === 'other' && setback.resumed) return;
    // In a list of providers, one that cannot work here must not keep the next from its turn.
    const cannotWorkHere = seat.providerChoice && (await obstacleTo(seat.words, this.run.state.origin.workdir));
    if (!cannotWorkHere) throw this.#halt(seat, setback);
    this.#passOver(seat, setback);
  }

  #tell(section: Section): void {
    this.spec = { ...this.spec, sections: [...this.spec.sections, section] };
  }

  #askAgain(seat: Seated, fault: string): void {
    if (this.spec.warned)
      throw new Halt('NOT_VERIFIED', 'UNREADABLE_REPLY', `${this.#who(seat)} twice gave no usable reply. ${fault}`);
    this.spec = { ...this.spec, warned: true };
    this.#tell({
      title: 'Your last reply could not be used',
      says: 'Answer again, in full and as asked above. This was wrong:',
      data: fault,
    });
  }

  #markRefused({ command }: Seated, kind: 'limit' | 'key', { quota }: Setback): void {
    this.run.shared.quota.refusals.set(command, refusalOf(kind, quota));
    this.#retries = 0;
  }

  /** False if the retries are used up. */
  async #pausedToRetry(seat: Seated, { quota, lastedMs = 0 }: Setback): Promise<boolean> {
    if (lastedMs > LONG_TRY_MS) this.#retries = 0;
    if (this.#retries >= this.run.state.settings.retries) return false;
    const untilReset = Math.ceil(((quota?.resets_at ?? 0) - Date.now()) / 1000);
    const seconds = Math.max(RETRY_PAUSES_S[this.#retries++] ?? LONGEST_RETRY_PAUSE_S, untilReset);
    this.run.notice(`${this.#who(seat)} could not reach its model. It goes on in ${seconds} s.`);
    await sleep(seconds * 1000, undefined, { signal: this.run.signal });
    return true;
  }

  /** Leaves the call to the seat's next provider. A review that a content filter stopped may also go to another seat. */
  #passOver(seat: Seated, setback: Setback): void {
    this.passedOver.add(seat.command);
    this.#retries = 0;
    if (providersFor(this.run, this.spec).some(({ cmd }) => !this.passedOver.has(cmd))) return;
    const standIn = setback.ended === 'declined' ? this.#standInFor(seat) : undefined;
    if (!standIn) throw this.#halt(seat, setback);
    this.run.notice(`${this.#who(seat)} was stopped by its content filter, so ${standIn.name} takes its place.`);
    this.spec = { ...this.spec, command: standIn.command };
  }

  /** Another known agent that the user has seated. A plain command may be fit for its own role only. */
  #standInFor(declining: Seated): Seated | undefined {
    const { seat, rights } = ROLES[this.spec.role];
    if (seat !== 'review') return undefined;
    return (['judge', 'validator', 'builder'] as const)
      .flatMap((role) => candidatesFor(this.run.state.settings, role))
      .filter((command) => !this.passedOver.has(command))
      .map((command) => seatCommand(command))
      .filter(({ adapter }) => adapter.own && adapter.name !== declining.adapter.name)
      .find(({ adapter, words }) => adapter.abilities(words).rights.includes(rights));
  }

  #halt(seat: Seated, { ended, message }: Setback): Halt {
    return new Halt('ERROR', ended === 'sandbox' ? 'SANDBOX_FAILED' : 'AGENT_FAILED', `${this.#who(seat)} ${message}`);
  }

  #who({ name }: Seated): string {
    return `The ${this.spec.role} (${name})`;
  }
}
