import type { Configuration } from './commands.js';
import type { Event } from './events.js';
import { applyToGates, changesHowGatesRun } from './gate-reducer.js';
import { applyToLandings } from './landing-reducer.js';
import { endedAtOf, lifeAfter } from './life.js';
import { isApproved } from './outcome.js';
import { found } from './references.js';
import type { Gate, Settings } from './settings.js';
import { landedStepsOf, MAIN, trackOf, type RunState } from './state.js';
import { applyToTrack } from './track-reducer.js';

const ACTIVITY_LINES = 50;

/** The state after one more event. It changes `state` in place, so that reading a journal takes linear time. */
export function reduce(state: RunState | undefined, event: Event): RunState {
  if (event.type === 'created') return initial(event);
  if (!state) throw new Error('The journal does not start with the creation of a run.');
  state.seq++;
  apply(state, event);
  state.life = lifeAfter(state.life, event, state.seq);
  state.updatedAt = event.at;
  return state;
}

function initial({ id, origin, flags, frontEnd, settings, job, at }: Extract<Event, { type: 'created' }>): RunState {
  return {
    id,
    origin,
    flags,
    frontEnd,
    settings,
    job,
    seq: 0,
    createdAt: at,
    updatedAt: at,
    startedAt: at,
    earlierMs: 0,
    starts: 0,
    life: { stage: 'working' },
    notices: [],
    steps: [],
    comments: [],
    tracks: [],
    calls: [],
    conversations: [],
    gateRuns: [],
    droppedGates: [],
    allowedFailures: {},
    gatesRenewed: 0,
    questions: [],
    landingBase: origin.base.tree,
    landings: [],
    undoneLandings: [],
    posted: [],
    published: {},
  };
}

function apply(state: RunState, event: Exclude<Event, { type: 'created' }>): void {
  const stamp = { seq: state.seq, at: event.at };
  switch (event.type) {
    case 'configured':
      if (changesHowGatesRun(state.settings, event.settings)) state.gatesRenewed = state.seq;
      configure(state, event);
      break;
    case 'moved':
      state.origin = { ...state.origin, checkout: event.checkout, workdir: event.workdir };
      break;
    case 'rebased':
      state.origin = { ...state.origin, base: event.base };
      state.landingBase = event.base.tree;
      break;
    case 'started':
      closeUnfinished(state, state.updatedAt);
      restartClock(state, event.at);
      state.starts++;
      break;
    case 'ended':
      closeUnfinished(state, event.at);
      break;
    case 'ran-unconfined':
      state.unconfined = event.text;
      state.notices.push(event.text);
      break;
    case 'noticed':
      state.notices.push(event.text);
      break;
    case 'remembered':
    case 'command-done':
    case 'upgraded':
    case 'waiting':
      break;
    case 'planned': {
      const [before, now] = [state.steps, event.steps].map((steps) => new Set(steps.map(({ id }) => id)));
      for (const track of state.tracks)
        if (before?.has(track.id) || now?.has(track.id)) track.dropped = !now?.has(track.id);
      state.steps = event.steps.map((step) => ({ ...step }));
      state.documents = event.documents ?? state.documents;
      break;
    }
    case 'step-skipped':
      for (const step of state.steps) step.skipped ||= step.id === event.step;
      break;
    case 'opened': {
      const { seq } = state;
      // A whole change that is built anew has none of the merges of the one that it replaces.
      if (event.opening.id === MAIN) state.landingBase = landedStepsOf(state)?.tree ?? state.origin.base.tree;
      state.tracks = state.tracks.filter(({ id }) => id !== event.opening.id);
      state.tracks.push({
        ...event.opening,
        seq,
        revisions: [],
        reviews: [],
        findings: [],
        examinations: [],
        roundsStart: { seq, round: 0 },
      });
      break;
    }
    case 'revised':
    case 'reviewed':
    case 'raised':
    case 'remarked':
    case 'settled':
    case 'reopened':
      applyToTrack(found(trackOf(state, event.track)), event, stamp);
      if (event.type === 'revised' && event.revision.onto) state.landingBase = event.revision.onto.tree;
      break;
    case 'published':
      state.published[event.branch] = event.commit;
      break;
    case 'call-started':
      state.conversations = state.conversations.filter(({ key }) => key !== event.call.resumes);
      state.calls.push({ ...event.call, ...stamp, activity: [] });
      break;
    case 'call-active': {
      const call = found(state.calls[event.id]);
      call.activity = [...call.activity, event.text].slice(-ACTIVITY_LINES);
      break;
    }
    case 'call-ended': {
      const { failure, usage, conversation } = event;
      Object.assign(found(state.calls[event.id]), { endedAt: event.at, failure, usage });
      if (conversation)
        state.conversations = [...state.conversations.filter(({ key }) => key !== conversation.key), conversation];
      break;
    }
    case 'gate-started':
    case 'gate-ended':
    case 'gate-stopped':
    case 'gate-dropped':
    case 'gates-renewed':
    case 'failures-allowed':
    case 'examined':
    case 'hunk-tried':
      applyToGates(state, event);
      break;
    case 'commented':
      state.comments.push({ seq: state.seq, text: event.text, file: event.file, line: event.line });
      break;
    case 'comment-raised':
      found(state.comments[event.comment]).finding = event.finding;
      break;
    case 'asked':
      state.questions.push({ ...event.question });
      break;
    case 'answered':
      found(state.questions.find(({ id }) => id === event.question)).answer = event.answer;
      break;
    case 'withdrawn':
      state.questions = state.questions.filter(({ id }) => id !== event.question);
      break;
    case 'accepted':
      restartClock(state, event.at);
      state.acceptanceLapsed = undefined;
      break;
    case 'acceptance-lapsed':
      state.acceptanceLapsed = event.reason;
      break;
    case 'landing-prepared':
    case 'landing-failed':
    case 'landed':
    case 'pushed':
    case 'undone':
      applyToLandings(state, event);
      break;
    case 'forge-found':
      state.forge = { isProtected: event.isProtected };
      break;
    case 'pull-request-seen':
      state.pullRequest = event.pullRequest;
      break;
    case 'posted':
      state.posted.push(...event.keys);
      break;
    case 'declined':
      state.rejectedAt = state.seq;
      state.questions = state.questions.filter(({ answer }) => answer);
      break;
  }
}

function configure(state: RunState, { flags, frontEnd, settings, job }: Configuration): void {
  const commandsOf = (gates: readonly Gate[]) => gates.map(({ command }) => command);
  const givenIn = ({ gates }: Settings) => commandsOf(gates.filter(({ source }) => source === 'flag'));
  const newlyGiven = givenIn(settings).filter((command) => !givenIn(state.settings).includes(command));
  const isNew = (command: string) =>
    newlyGiven.includes(command) || !commandsOf(state.settings.gates).includes(command);
  // A dropped gate counts again once it is given, and an approval does not cover a gate that it never had.
  state.droppedGates = state.droppedGates.filter((command) => !newlyGiven.includes(command));
  const main = trackOf(state);
  if (main && isApproved(main.outcome) && commandsOf(settings.gates).some(isNew)) main.outcome = undefined;
  Object.assign(state, { flags, frontEnd, settings, job });
}

/** Time at rest does not count as time at work. */
function restartClock(state: RunState, at: number): void {
  state.earlierMs += (endedAtOf(state) ?? state.updatedAt) - state.startedAt;
  state.startedAt = at;
}

/** Calls and gates that a crash or a stop cut short. A gate that was cut short neither passed nor failed. */
function closeUnfinished(state: RunState, at: number): void {
  for (const call of state.calls)
    if (call.endedAt === undefined) Object.assign(call, { endedAt: at, failure: 'Interrupted.' });
  for (const gate of state.gateRuns) gate.endedAt ??= at;
}
