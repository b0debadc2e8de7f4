// A run as its journal tells it. Plain JSON, so that it can be posted to a webview as it is.
import type { Acceptance, Configuration } from './commands.js';
import type * as stored from './events.js';
import type { Finding } from './finding.js';
import type { Origin, CodeVersion } from './job.js';
import type { Outcome } from './outcome.js';
import type { Answer, Question } from './question.js';
import type { Usage } from './usage.js';

/** `seq` orders things by their place in the journal; `at` is the time in milliseconds. */
interface Stamped {
  seq: number;
  at: number;
}

export type Revision = stored.RevisionRecord & Stamped;
export type Review = stored.ReviewRecord & Stamped & { round: number };
export type GateRun = stored.GateRunRecord & Stamped & { endedAt?: number; passed?: boolean; output?: string };
export type Call = stored.CallRecord &
  Stamped & { endedAt?: number; failure?: string; usage?: Usage; /** The newest lines. */ activity: string[] };

/** One piece of work that converges: the run's whole change, a plan's step, a deliverable or a document. */
export interface Track extends stored.Opening {
  seq: number;
  revisions: Revision[];
  reviews: Review[];
  findings: Finding[];
  /** Where the rounds that count against the limit began: at the opening, or at the last request for more. */
  roundsStart: { seq: number; round: number };
  outcome?: Outcome;
  /** Its step is no longer in the plan. */
  dropped?: boolean;
}

export interface RunState extends Configuration {
  /** `<feature>/<N>` */
  id: string;
  origin: Origin;
  seq: number;
  createdAt: number;
  updatedAt: number;
  /** Time spent working before `startedAt`, which is when the present or last stretch of work began. */
  earlierMs: number;
  startedAt: number;
  /** How often a worker has taken the run up. */
  starts: number;
  endedAt?: number;
  /** Absent while the run goes on. */
  outcome?: Outcome;
  /** How the last stretch of work ended, also while another goes on. */
  lastOutcome?: Outcome;
  notices: string[];
  steps: (stored.StepRecord & { skipped?: boolean })[];
  tracks: Track[];
  /** Where the run last put each of its branches. A branch that is elsewhere has the user's edits. */
  published: Record<string, string>;
  calls: Call[];
  conversations: stored.Conversation[];
  gateRuns: GateRun[];
  droppedGates: string[];
  questions: (Question & { answer?: Answer })[];
  /** Asleep until a provider's quota resets. */
  waitingUntil?: number;
  /** The user's Accept, until it lands or fails. */
  acceptance?: Acceptance;
  /** A landing that was about to happen; after a crash it may have. */
  prepared?: stored.LandingRecord;
  obstacle?: stored.Obstacle;
  /** Oldest first. There are several only after a partial accept. */
  landings: (stored.LandingRecord & { tag?: string })[];
  undone?: boolean;
  /** The user's reason for rejecting the run. */
  declined?: string;
}

/** The track that holds the run's whole change, and lands. */
export const MAIN = '';

export const branchOf = (runId: string): string => `loop/${runId}`;

export const trackOf = (state: RunState, id: string = MAIN): Track | undefined =>
  state.tracks.findLast((track) => track.id === id);

export function headOf(track: Track): CodeVersion {
  const { commit, tree } = track.revisions.at(-1) ?? track.base;
  return { commit, tree };
}

export const roundOf = (track: Track): number => track.revisions.at(-1)?.round ?? 0;

/** The commit whose configuration, personas and instructions count: never one from the work under review. */
export const trustedBaseOf = ({ job, origin }: Pick<RunState, 'job' | 'origin'>): CodeVersion =>
  job.workflow === 'review' ? job.against : origin.base;

/** What a landing takes the change from. */
export const landingBaseOf = (state: RunState, track: Track): CodeVersion =>
  track.revisions.findLast(({ onto }) => onto)?.onto ?? state.origin.base;

/** Without those of steps that were skipped, or that an edit has taken out of the plan: their work was dropped. */
export function findingsOf({ tracks, steps }: RunState): Finding[] {
  const skipped = new Set(steps.filter((step) => step.skipped).map(({ id }) => id));
  return tracks.flatMap(({ id, findings, dropped }) => (dropped || skipped.has(id) ? [] : findings));
}

export const openQuestions = (state: RunState): Question[] => state.questions.filter(({ answer }) => !answer);

/** The whole change has landed, not just a part of it. */
export const hasLanded = (state: RunState): boolean => state.landings.some(({ partial }) => !partial);
