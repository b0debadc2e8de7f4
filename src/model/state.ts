// A run as its journal tells it. Plain JSON, so that it can be posted to a webview as it is.
import type { PullRequestRecord } from './pull-request-record.js';
import type { Configuration } from './commands.js';
import type * as stored from './events.js';
import type { Examination } from './examination.js';
import type { GateEnd, GateStart } from './gate-records.js';
import { isOpen, type Finding } from './finding.js';
import type { Origin, CodeVersion, PlanDocuments } from './job.js';
import type { LandingRecord } from './landing.js';
import type { Life } from './life.js';
import { isApproved, type Outcome } from './outcome.js';
import type { Answer, Question } from './question.js';
import { isEvaluated } from './track-kinds.js';
import type { Usage } from './usage.js';

/** `seq` orders things by their position in the journal; `at` is the time in milliseconds. */
interface Stamped {
  seq: number;
  at: number;
}

export type Revision = stored.RevisionRecord & Stamped;
export type Review = stored.ReviewRecord & Stamped & { round: number };
export type GateRun = GateStart & Stamped & Partial<GateEnd> & { endedAt?: number };
export type Call = stored.CallRecord &
  Stamped & { endedAt?: number; failure?: string; usage?: Usage; /** The newest lines. */ activity: string[] };

/** One piece of work that converges: the run's whole change, a plan's step, a deliverable or a document. */
export interface Track extends stored.Opening {
  seq: number;
  revisions: Revision[];
  reviews: Review[];
  findings: Finding[];
  examinations: Examination[];
  /** Where the rounds that count against the limit began: at the opening, or at the last request for more. */
  roundsStart: { seq: number; round: number };
  outcome?: Outcome;
  /** Its step is no longer in the plan. */
  dropped?: boolean;
}

export type Landing = LandingRecord & {
  seq: number;
  tag?: string;
  /** The landing base that it moved. */
  baseBefore: string;
};

/** What the user said before there was a change to comment on. */
export interface Comment {
  seq: number;
  text: string;
  file?: string;
  line?: number;
  /** The finding that it became, because it came too late for every builder. */
  finding?: string;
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
  life: Life;
  notices: string[];
  /** Says that programs ran with no sandbox, and why. It is among the notices too. */
  unconfined?: string;
  steps: (stored.StepRecord & { skipped?: boolean })[];
  /** What the steps were read from. */
  documents?: PlanDocuments;
  comments: Comment[];
  tracks: Track[];
  /** Where the run last put each of its branches. A branch that is elsewhere has the user's edits. */
  published: Record<string, string>;
  calls: Call[];
  conversations: stored.Conversation[];
  gateRuns: GateRun[];
  /** What a commit hook said of the commit that the user had accepted. They must accept its fix. */
  acceptanceLapsed?: string;
  droppedGates: string[];
  /** By a gate's command: the tests that failed on the base, and that the user lets go on failing. */
  allowedFailures: Record<string, string[]>;
  /** The place in the journal of the last thing that could change why a gate fails. */
  gatesRenewed: number;
  questions: (Question & { answer?: Answer })[];
  /** The tree from which the next landing takes the change. What differs from it is what is left to land. */
  landingBase: string;
  /** A landing that was about to happen; after a crash it may have. */
  prepared?: LandingRecord;
  /** Oldest first. There are several only after a partial accept. */
  landings: Landing[];
  undoneLandings: Landing[];
  forge?: { isProtected: boolean };
  /** The one that the run opened, or reviews. */
  pullRequest?: PullRequestRecord;
  /** The keys of the answers, and of the review, that are on the forge. */
  posted: string[];
  /** Where in the journal the user rejected the run. */
  rejectedAt?: number;
}

/** The track that holds the run's whole change, and lands. */
export const MAIN = '(whole)';

/** The id of a track's step, deliverable or document. The whole change has none. */
export const stepIdOf = (trackId: string): string | undefined => (trackId === MAIN ? undefined : trackId);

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

/** Without those of steps that were skipped, or that an edit has taken out of the plan: their work was dropped. */
export function tracksInUse({ tracks, steps }: RunState): Track[] {
  const skipped = new Set(steps.filter((step) => step.skipped).map(({ id }) => id));
  return tracks.filter(({ id, dropped }) => !dropped && !skipped.has(id));
}

export const findingsOf = (state: RunState): Finding[] => tracksInUse(state).flatMap(({ findings }) => findings);

/** The tracks that more rounds could help. A failed deliverable goes by its open question instead. */
export function unfinishedTracks(state: RunState): Track[] {
  const isAsking = openQuestions(state).length > 0;
  return tracksInUse(state).filter(
    (track) => !isApproved(track.outcome) && !(isAsking && isEvaluated(track) && track.id !== MAIN),
  );
}

export const hasOpenComment = (state: RunState): boolean =>
  findingsOf(state).some((finding) => isOpen(finding) && finding.origin === 'user');

export const openQuestions = (state: RunState): Question[] => state.questions.filter(({ answer }) => !answer);

/** Some of the whole change is left to land. */
export function hasChange(state: RunState): boolean {
  const main = trackOf(state);
  return main !== undefined && main.revisions.length > 0 && headOf(main).tree !== state.landingBase;
}

/** The whole change has landed: at once, or in parts until none was left. */
export const hasLanded = (state: RunState): boolean =>
  state.landings.some((landing) => !landing.partial && !isReopenedSince(state, landing)) ||
  (state.landings.length > 0 && isApproved(trackOf(state)?.outcome) && !hasChange(state));

/** Work goes on after a landing only in a pull request, which people and checks can send back. */
const isReopenedSince = (state: RunState, { target, seq }: Landing): boolean =>
  target === 'pull-request' && (trackOf(state)?.roundsStart.seq ?? 0) > seq;

export const isPartlyLanded = (state: RunState): boolean => state.landings.length > 0 && !hasLanded(state);

/** What views take a track's diff from. Once a part has landed, they show what is left. */
export const shownBaseOf = (state: RunState, track: Track): string =>
  track.id === MAIN && isPartlyLanded(state) ? state.landingBase : track.base.commit;

/** A run that started on a detached HEAD, or from an older range of commits, has nowhere to land. */
export const hasTarget = ({ origin }: RunState): boolean => origin.target !== 'branch' || origin.branch !== undefined;

export const landedStepsOf = ({ landings }: RunState): LandingRecord['steps'] =>
  landings.findLast(({ steps }) => steps)?.steps;

export const owesPush = ({ landings }: RunState): boolean => landings.some(({ pushOwed }) => pushOwed);

/** A rejection is about what the user saw, so it stands until a builder, a fixer or the user changes that. */
export function isRejectedByUser({ rejectedAt, tracks }: RunState): boolean {
  if (rejectedAt === undefined) return false;
  const isReworked = ({ revisions }: Track) =>
    revisions.some(
      ({ seq, kind, tree }, index) =>
        seq > rejectedAt && ['build', 'fix', 'user'].includes(kind) && tree !== revisions[index - 1]?.tree,
    );
  return !tracks.some(isReworked);
}
