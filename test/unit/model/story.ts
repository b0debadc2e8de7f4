// Builds the state of a run from events, as the reducer does from a journal.
import { createHash } from 'node:crypto';
import {
  eventSchema,
  JOURNAL_VERSION,
  type NewEvent,
  type Opening,
  type ReviewRecord,
} from '../../../src/model/events.js';
import type { RaisedFinding, Remark } from '../../../src/model/finding.js';
import type { Job, CodeVersion } from '../../../src/model/job.js';
import { outcome, type OutcomeCode, type Verdict } from '../../../src/model/outcome.js';
import { reduce } from '../../../src/model/reducer.js';
import { headOf, MAIN, trackOf, type Revision, type RunState, type Track } from '../../../src/model/state.js';

const hash = (text: string) => createHash('sha1').update(text).digest('hex');
export const version = (name: string): CodeVersion => ({ commit: hash(name), tree: hash(`tree of ${name}`) });

const CODES: Record<Verdict, OutcomeCode> = {
  APPROVED: 'APPROVED',
  ARBITRATED: 'ARBITRATED',
  REJECT: 'FINDINGS_OPEN',
  NOT_VERIFIED: 'UNREADABLE_REPLY',
  PAUSED: 'QUESTION',
  STOPPED: 'STOPPED',
  ERROR: 'AGENT_FAILED',
};

export class Story {
  readonly state: RunState;
  private shown = MAIN;

  constructor(job: Job = { workflow: 'loop', spec: 'Do it.' }) {
    const settings = {
      feature: 'demo',
      out: 'out',
      maxLoops: 3,
      timeout: 60,
      retries: 0,
      concurrency: 4,
      gates: [{ name: 'test', kind: 'test', command: 'npm test', source: 'flag' }],
      registry: {},
      lenses: [],
      repositoryCommands: [],
    };
    const origin = { checkout: '/repo', workdir: '/repo', branch: 'main', base: version('base'), target: 'branch' };
    const created = {
      type: 'created',
      at: Date.now(),
      version: JOURNAL_VERSION,
      id: 'demo/1',
      flags: {},
      frontEnd: {},
      origin,
      settings,
      job,
    };
    this.state = reduce(undefined, eventSchema.parse(created));
  }

  get track(): Track {
    const track = trackOf(this.state, this.shown);
    if (!track) throw new Error('No track is open.');
    return track;
  }

  tell(event: NewEvent): this {
    reduce(this.state, eventSchema.parse({ ...event, at: this.state.updatedAt + 1 }));
    return this;
  }

  /** What follows is about this track. */
  open(opening: Partial<Opening> = {}): this {
    this.shown = opening.id ?? MAIN;
    const usual = { id: MAIN, title: 'Demo', kind: 'code' as const, task: 'Do it.', branch: 'loop/demo/1' };
    return this.tell({ type: 'opened', opening: { ...usual, base: version('base'), builtOn: [], ...opening } });
  }

  revise(name: string, kind: Revision['kind'], round: number, remarks: Remark[] = []): this {
    const revision = { ...version(name), kind, round, summary: name, leftOut: [] };
    return this.tell({ type: 'revised', track: this.shown, revision, findings: [], remarks });
  }

  gate(passed: boolean, purpose: 'change' | 'proof' = 'change', output = ''): this {
    const id = this.state.gateRuns.length;
    const gate = {
      ...headOf(this.track),
      id,
      track: this.shown,
      name: 'test',
      kind: 'test' as const,
      command: 'npm test',
      purpose,
    };
    return this.tell({ type: 'gate-started', gate }).tell({ type: 'gate-ended', id, passed, output });
  }

  review(said: Partial<ReviewRecord>, raised: Partial<RaisedFinding>[] = [], remarks: Remark[] = []): this {
    const head = headOf(this.track);
    const review = { ...head, role: 'critic' as const, by: ['second'], approved: false, summary: '', ...said };
    const findings = raised.map((finding): RaisedFinding => ({
      id: 'F1',
      severity: 'major',
      summary: 'It is wrong.',
      status: 'open',
      origin: 'reviewer',
      raisedBy: ['second'],
      commit: head.commit,
      ...finding,
    }));
    return this.tell({ type: 'reviewed', track: this.shown, review, findings, remarks });
  }

  settle(verdict: Verdict, sentence = 'So it went.'): this {
    return this.tell({ type: 'settled', track: this.shown, outcome: outcome(verdict, CODES[verdict], sentence) });
  }

  end(verdict: Verdict, sentence = 'So it went.'): this {
    return this.tell({ type: 'ended', outcome: outcome(verdict, CODES[verdict], sentence) });
  }
}
