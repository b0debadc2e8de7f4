// Where a run is in its life, and how each event moves it on.
import type { Event } from './events.js';
import type { Acceptance, Obstacle } from './landing.js';
import type { Outcome } from './outcome.js';

/** The user's Accept, with its position in the journal. */
export type Accepted = Acceptance & { seq: number };

interface Working {
  stage: 'working';
  /** The verdict that the run had before this stretch of work. */
  before?: Outcome;
  /** This stretch only lands what the user has accepted. */
  acceptance?: Accepted;
  /** What kept the change from landing in this stretch. */
  obstacle?: Obstacle;
  /** Asleep until a provider's quota resets. */
  waitingUntil?: number;
}

interface AtRest {
  outcome: Outcome;
  endedAt: number;
}

export type Life =
  | Working
  | (AtRest & { stage: 'ended' | 'undone' })
  | (AtRest & { stage: 'paused' } & Pick<Working, 'before' | 'acceptance'>)
  | (AtRest & { stage: 'blocked'; obstacle: Obstacle; acceptance?: Accepted });

interface Living {
  life: Life;
}

/** Absent while the run goes on. */
export const outcomeOf = ({ life }: Living): Outcome | undefined =>
  life.stage === 'working' ? undefined : life.outcome;

export const endedAtOf = ({ life }: Living): number | undefined =>
  life.stage === 'working' ? undefined : life.endedAt;

export const obstacleOf = ({ life }: Living): Obstacle | undefined =>
  life.stage === 'blocked' ? life.obstacle : undefined;

export const waitingUntilOf = ({ life }: Living): number | undefined =>
  life.stage === 'working' ? life.waitingUntil : undefined;

/** The user's Accept, until it lands or fails. */
export const acceptanceOf = ({ life }: Living): Accepted | undefined =>
  life.stage === 'working' || life.stage === 'paused' ? life.acceptance : undefined;

export function lifeAfter(life: Life, event: Event, seq: number): Life {
  switch (event.type) {
    case 'started':
      return backAtWork(life);
    case 'accepted':
      return {
        stage: 'working',
        before: life.stage === 'working' ? life.before : life.outcome,
        acceptance: { ...event.acceptance, seq },
      };
    case 'waiting':
      return life.stage === 'working' ? { ...life, waitingUntil: event.until } : life;
    case 'acceptance-lapsed':
    case 'landed':
      return life.stage === 'working' ? { ...life, acceptance: undefined } : life;
    case 'landing-failed':
      return life.stage === 'working'
        ? { ...life, obstacle: event.obstacle }
        : { stage: 'blocked', outcome: life.outcome, endedAt: life.endedAt, obstacle: event.obstacle };
    case 'ended':
      return atRest(life, { outcome: event.outcome, endedAt: endedAtOf({ life }) ?? event.at });
    case 'undone':
      return life.stage === 'working' ? life : { stage: 'undone', outcome: life.outcome, endedAt: life.endedAt };
    default:
      return life;
  }
}

/** An Accept outlasts a crash and a question, and nothing else. */
function backAtWork(life: Life): Working {
  return life.stage === 'working' || life.stage === 'paused'
    ? { stage: 'working', before: life.before, acceptance: life.acceptance }
    : { stage: 'working', before: life.outcome };
}

function atRest(life: Life, end: AtRest): Life {
  if (life.stage !== 'working') return { ...end, stage: 'ended' };
  const { before, acceptance, obstacle } = life;
  if (obstacle) return { ...end, stage: 'blocked', obstacle, acceptance };
  return end.outcome.verdict === 'PAUSED'
    ? { ...end, stage: 'paused', before, acceptance }
    : { ...end, stage: 'ended' };
}
