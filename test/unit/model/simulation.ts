// Plays the loop on the real rules, with agents, gates, crashes and a user that follow a list of dice throws.
// Beside the journal it keeps a ledger of what really happened, from which a test can judge an approval by itself.
import { JOURNAL_VERSION, type Event, type NewEvent } from '../../../src/model/events.js';
import { SEVERITIES, type ReportedFinding } from '../../../src/model/finding.js';
import { gatesOf } from '../../../src/model/gates.js';
import { assignIds } from '../../../src/model/intake.js';
import { inPlay, nextMove, type Move } from '../../../src/model/next-move.js';
import { readCritiques, readJudgement, readVerification, type Reading } from '../../../src/model/readings.js';
import { reduce } from '../../../src/model/reducer.js';
import { headOf, MAIN, roundOf, type RunState, type Track } from '../../../src/model/state.js';

export const GATES = ['make', 'make test'];

export class Simulation {
  readonly ledger = {
    /** The last result of each `command@tree`. */
    gates: new Map<string, boolean>(),
    verdicts: [] as { role: string; tree: string; clean: boolean }[],
    /** Summaries of findings that must be settled, less those that were. */
    owed: new Set<string>(),
    calls: 0,
  };
  state: RunState;
  readonly #events: Event[] = [];
  #thrown = 0;
  #faults = 0;

  constructor(
    readonly dice: readonly number[],
    readonly maxLoops: number,
    readonly observe: (simulation: Simulation) => void,
  ) {
    const base = { commit: 'c', tree: 'base' };
    const gates = (['build', 'test'] as const).map((name, index) => ({
      name,
      command: GATES[index] ?? '',
      kind: name,
      source: 'flag' as const,
    }));
    const fixed = {
      feature: 'f',
      out: 'o',
      timeout: 1,
      retries: 0,
      concurrency: 1,
      registry: {},
      lenses: [],
      repositoryCommands: [],
    };
    const created: Event = {
      type: 'created',
      at: 0,
      version: JOURNAL_VERSION,
      frontEnd: {},
      id: 'f/1',
      flags: {},
      job: { workflow: 'loop', spec: '' },
      origin: { checkout: '', workdir: '', base, target: 'branch' },
      settings: { ...fixed, maxLoops, gates, arbiterCmd: 'judge' },
    };
    this.#events.push(created);
    this.state = reduce(undefined, created);
    this.#record({
      type: 'opened',
      opening: { id: MAIN, title: '', kind: 'code', task: '', base, branch: 'b', builtOn: [] },
    });
  }

  get track(): Track {
    const [track] = this.state.tracks;
    if (!track) throw new Error('The track is gone.');
    return track;
  }

  /** `disturbed`: crashes and the user's edits, comments and dismissals come between the moves. */
  play(disturbed: boolean): Extract<Move, { do: 'end' }> | undefined {
    for (let moves = 0; moves < 200; moves++) {
      if (disturbed && moves < 30) this.#disturb();
      const move = nextMove(this.state, this.track);
      if (move.do === 'end') return move;
      if (move.do === 'build') this.#revise('build', 0);
      else if (move.do === 'fix') this.#revise('fix', roundOf(this.track) + 1);
      else if (move.do === 'arbitrate') this.#judge();
      else if (move.do === 'await-gates') this.#runGates();
      else if (move.do !== 'review') throw new Error(`${move.do} cannot come up here.`);
      else {
        // The gates may still be running when the review is in.
        if (move.gates && this.#pick(true, true, false)) this.#runGates();
        if (move.review === 'critique') this.#critique();
        else this.#verify();
      }
    }
    return undefined;
  }

  #pick<const Choice>(...choices: Choice[]): Choice {
    return choices[(this.dice[this.#thrown++] ?? 0) % choices.length] as Choice;
  }

  #record(event: NewEvent): void {
    this.#events.push({ ...event, at: 0 });
    this.state = reduce(this.state, { ...event, at: 0 });
    this.observe(this);
  }

  #disturb(): void {
    const what = this.track.revisions.length > 0 && this.#pick('', '', '', '', 'crash', 'edit', 'comment', 'dismiss');
    const [open] = inPlay(this.track);
    if (what === 'edit') this.#revise('user', roundOf(this.track));
    if (what === 'comment') {
      const finding = { ...this.#fault(), origin: 'user' as const, raisedBy: [], status: 'open' as const, commit: '' };
      this.ledger.owed.add(finding.summary);
      this.#record({ type: 'raised', track: MAIN, findings: assignIds([finding], this.track.findings) });
    }
    if (what === 'dismiss' && open) {
      this.ledger.owed.delete(open.summary);
      this.#record({
        type: 'remarked',
        track: MAIN,
        remarks: [{ finding: open.id, by: 'user', action: 'dismissed', text: '', status: 'dismissed' }],
      });
    }
    if (what === 'crash') {
      this.#startGate('test', 'make test');
      const stored = JSON.parse(JSON.stringify(this.#events)) as Event[];
      this.state = stored.reduce<RunState | undefined>(reduce, undefined) ?? this.state;
      this.#record({ type: 'started' });
    }
  }

  #revise(kind: 'build' | 'fix' | 'user', round: number): void {
    if (kind !== 'user') this.ledger.calls++;
    const tree = this.#pick('t1', 't2', 't3', headOf(this.track).tree);
    this.#record({
      type: 'revised',
      track: MAIN,
      revision: { kind, round, tree, commit: 'c', summary: '', leftOut: [] },
      findings: [],
      remarks: [],
    });
  }

  #startGate(name: string, command: string, alone?: boolean): number {
    const id = this.state.gateRuns.length;
    this.#record({
      type: 'gate-started',
      gate: { id, track: MAIN, name, kind: 'test', command, purpose: 'change', alone, ...headOf(this.track) },
    });
    return id;
  }

  #runGates(): void {
    for (const { name, command } of gatesOf(this.state, this.track)) {
      const id = this.#startGate(name, command, true);
      const passed = this.#pick(true, true, true, false);
      this.ledger.gates.set(`${command}@${headOf(this.track).tree}`, passed);
      this.#record({ type: 'gate-ended', id, passed, output: '' });
    }
  }

  #fault(): ReportedFinding {
    return {
      id: this.#pick('A', 'B', undefined),
      severity: this.#pick(...SEVERITIES),
      summary: `Fault number ${++this.#faults}`,
    };
  }

  #remarks() {
    const findings = Array.from({ length: this.#pick(0, 0, 1, 2) }, () => this.#fault());
    const serious = findings.filter(({ severity }) => severity === 'blocker' || severity === 'major');
    for (const { summary } of serious) this.ledger.owed.add(summary);
    const criteria = [{ id: 'AC1', status: this.#pick('met', 'met', 'met', 'unchecked', 'unmet') } as const];
    return { findings, criteria, clean: serious.length === 0 && criteria[0]?.status !== 'unmet' };
  }

  #conclude(role: 'critic' | 'verifier' | 'judge', clean: boolean, { approved, findings, remarks }: Reading): void {
    const head = headOf(this.track);
    this.ledger.calls++;
    this.ledger.verdicts.push({ role, tree: head.tree, clean });
    const review = { role, by: [], approved, summary: '', ...head };
    this.#record({
      type: 'reviewed',
      track: MAIN,
      review,
      findings: assignIds(findings, this.track.findings),
      remarks,
    });
  }

  #critique(): void {
    const panel = this.#pick(['one'], ['one', 'two']).map((by) => {
      const remarks = this.#remarks();
      // The reader lets no objection through that has nothing to show for it.
      const mayObject = remarks.findings.length > 0 || !remarks.clean;
      const reply = {
        ...remarks,
        verdict: mayObject ? this.#pick('APPROVE', 'REQUEST_CHANGES', 'REJECT') : 'APPROVE',
      } as const;
      if (reply.verdict !== 'APPROVE') for (const { summary } of reply.findings) this.ledger.owed.add(summary);
      return { by, reply };
    });
    const clean = panel.every(({ reply }) => reply.clean && reply.verdict === 'APPROVE');
    this.#conclude('critic', clean, readCritiques(panel, { commit: 'c', criteria: ['AC1'] }));
  }

  #verify(): void {
    const sent = inPlay(this.track);
    const results = sent.flatMap(({ id, summary }) => {
      const status = this.#pick('resolved', 'resolved', 'rejected', 'disputed', undefined);
      if (status === 'resolved' || status === 'rejected') this.ledger.owed.delete(summary);
      return status ? { id, status } : [];
    });
    const reply = { ...this.#remarks(), results, verdict: this.#pick('APPROVE', 'APPROVE', 'REJECT') } as const;
    const context = { by: 'one', commit: 'c', sent, known: this.track.findings, unresolved: new Map(), dismissals: [] };
    this.#conclude('verifier', reply.clean && reply.verdict === 'APPROVE', readVerification(reply, context));
  }

  #judge(): void {
    const sent = inPlay(this.track);
    const verdict = this.#pick('APPROVE', 'REJECT');
    const decisions = sent.map(({ id }) => ({ id, outcome: this.#pick('uphold', 'overturn'), evidence: '' }) as const);
    const upholdsFault = sent.some(
      ({ severity }, index) => ['blocker', 'major'].includes(severity) && decisions[index]?.outcome === 'uphold',
    );
    const approves = verdict === 'APPROVE' && !upholdsFault;
    for (const [index, { summary }] of sent.entries()) {
      if (approves || decisions[index]?.outcome === 'overturn') this.ledger.owed.delete(summary);
    }
    this.#conclude('judge', approves, readJudgement({ verdict, decisions, conditions: [] }, sent));
  }
}
