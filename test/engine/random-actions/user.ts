// A user who acts at random, but only as the run offers, and who checks each landing against what they were shown.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Runs } from '../../../src/client/runs.js';
import type { Action } from '../../../src/model/action-names.js';
import { failedAcceptanceOf } from '../../../src/model/actions.js';
import { canBeOverruled, overrideWaives, stepsLeftToLand } from '../../../src/model/approval.js';
import type { Command } from '../../../src/model/commands.js';
import { Refusal } from '../../../src/model/errors.js';
import { stands } from '../../../src/model/finding.js';
import type { Acceptance } from '../../../src/model/landing.js';
import { outcomeOf } from '../../../src/model/life.js';
import { branchOf, findingsOf, headOf, openQuestions, trackOf, type RunState } from '../../../src/model/state.js';
import { CLI, type Project } from '../../support/project.js';
import { BREAKS_GATE, scriptFor, type Kind } from './kinds.js';

const ID = 'work/1';

/** Prints the tree that it runs on, so that the journal shows which trees a gate has really passed. */
const GATE = `git rev-parse "HEAD^{tree}" && ! git grep -q "^${BREAKS_GATE}"`;

export class User {
  /** What was done, for the message of a failure. */
  readonly log: string[] = [];
  readonly #runs: Runs;
  #edits = 0;
  #hasUncheckedEdits = false;
  /** The tree that the user last rejected. */
  #rejected?: string;
  /** What each landing in force did to the user's files. */
  readonly #landed: string[][] = [];

  constructor(
    readonly project: Project,
    readonly kind: Kind,
    readonly dice: number[],
  ) {
    const worker = join(dirname(CLI), 'worker.js');
    this.#runs = new Runs({ checkout: project.repo, commonDir: join(project.repo, '.git') }, (commonDir, id) => {
      spawn(process.execPath, [worker, commonDir, id], { env: project.env, stdio: 'ignore' });
    });
  }

  async play(turns: number): Promise<void> {
    const { project, kind } = this;
    project.script(scriptFor(kind, { isStubborn: this.#pick([false, false, false, true]), isCareless: false }));
    const flags = [
      '--feature',
      'work',
      '--no-merge',
      '--max-loops',
      '1',
      ...(kind.isDocument ? [] : ['--test-cmd', GATE]),
    ];
    await project.start([...kind.start(project), ...flags, ...project.seats]).done;
    if (this.#pick([true, false])) this.#commitOnParent();
    for (let turn = 0; turn < turns; turn++) await this.#takeTurn();
  }

  get #state(): RunState {
    return this.#runs.read(ID);
  }

  #pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[(this.dice.pop() ?? 0) % choices.length] as Choice;
  }

  async #takeTurn(): Promise<void> {
    const mood = { isStubborn: this.#pick([false, false, false, true]), isCareless: this.#pick([false, true]) };
    this.project.script(scriptFor(this.kind, mood));
    const { offered, recommended, status } = this.#runs.summary(ID);
    const likely = offered.filter((it) => it === recommended || it.startsWith('accept') || it === 'update');
    const action = this.#pick([...offered.filter((it) => it !== 'plan-fixes'), ...likely, 'commit' as const]);
    this.log.push(`${status}: ${action}`);
    if (action === 'commit') this.#commitOnParent();
    else if (action === 'try') await this.#editInTryOut();
    else await this.#send(this.#commandFor(action));
    assert.notEqual(outcomeOf(this.#state)?.verdict, 'ERROR', outcomeOf(this.#state)?.message);
  }

  #commandFor(action: Exclude<Action, 'try'>): Command {
    const state = this.#state;
    const main = trackOf(state);
    const shown = { head: main && headOf(main).commit, from: state.landingBase };
    const [question] = openQuestions(state);
    switch (action) {
      case 'accept':
        return { type: 'accept', ...shown, only: this.#pickPart() };
      case 'override':
        return { type: 'accept', ...shown, only: this.#pickPart(), override: true, waives: overrideWaives(state) };
      case 'accept-steps':
        return { type: 'accept', steps: [stepsLeftToLand(state)[0]?.id ?? ''] };
      case 'accept-again':
        return { ...failedAcceptanceOf(state), type: 'accept' };
      case 'answer':
        return { type: 'answer', question: question?.id ?? '', answer: { choice: question?.choices[0]?.id ?? '' } };
      case 'request-changes':
        return { type: 'resume', note: `Wish ${this.log.length}` };
      case 'comment':
        return { type: 'comment', text: `Remark ${this.log.length}` };
      case 'dismiss': {
        const { id } = this.#pick(findingsOf(state).filter((it) => stands(it) && canBeOverruled(it)));
        return { type: 'dismiss', finding: id, reason: 'It is meant so' };
      }
      case 'resume':
      case 'fix':
      case 'update':
      case 'reject':
      case 'undo':
        return { type: action };
      default:
        throw new Error(`The user does not know how to ${action}.`);
    }
  }

  async #send(command: Command): Promise<void> {
    const before = {
      files: this.#usersFiles(),
      landings: this.#state.landings.length,
      calls: this.project.calls().length,
    };
    const shown = command.type === 'accept' ? this.#shownFor(command) : [];
    try {
      await this.#runs.send(ID, command);
    } catch (error) {
      const isAboutEdits = error instanceof Refusal && error.mend === 'resume' && this.#hasUncheckedEdits;
      const isConflict = command.type === 'undo' && /could not be undone. It conflicts/.test(String(error));
      if (!isAboutEdits && !isConflict) throw error;
    }
    const state = await this.#runs.settled(ID);
    const changed = this.#linesChanged(before.files, this.#usersFiles());
    const main = trackOf(state);
    if (['resume', 'fix', 'update'].includes(command.type)) this.#hasUncheckedEdits = false;
    if (command.type === 'reject') this.#rejected = main && headOf(main).tree;
    if (command.type === 'accept')
      assert.equal(this.project.calls().length, before.calls, 'An Accept called an agent.');

    if (state.landings.length > before.landings) {
      assert.equal(command.type, 'accept', 'It landed without an Accept.');
      assert.deepEqual(changed, shown, 'What landed is not what was shown.');
      this.#checkAllowed(command);
      this.#landed.push(changed);
    } else if (state.landings.length < before.landings) {
      assert.deepEqual(changed, reversed(this.#landed.pop() ?? []), 'Undo did not take back just that landing.');
    } else assert.deepEqual(changed, [], "The user's files changed.");
  }

  /** Goes by what the agents and the gate themselves did, not by what the engine concluded from it. */
  #checkAllowed({ override, steps }: Acceptance): void {
    const { project } = this;
    const state = this.#state;
    const tree = this.#usersFiles();
    const main = trackOf(state);
    assert.equal(state.landings.at(-1)?.override, override === true, 'An override was not recorded as one.');
    if (override) return;
    assert.ok(steps ?? !this.#hasUncheckedEdits, 'It landed beside edits that nobody had checked.');
    const wasGated = state.gateRuns.some(({ passed, output }) => passed && output?.includes(tree));
    assert.ok(wasGated || this.kind.isDocument, 'No gate passed on the tree that landed.');
    const landed = this.#linesChanged(state.landings.at(-1)?.before ?? '', tree);
    assert.deepEqual(
      landed.filter((line) => /^\+[<>]{7}/.test(line)),
      [],
      'Conflict markers landed.',
    );
    if (steps || !main) return;
    assert.notEqual(headOf(main).tree, this.#rejected, 'A rejected change landed.');
    const reviews = project.calls().filter(({ role }) => /critic|challenger|verifier|evaluator/.test(role));
    const reviewed = reviews.map(({ context }) => project.git('rev-parse', `${context.head}^{tree}`));
    assert.ok(reviewed.includes(headOf(main).tree), 'No reviewer saw the change.');
  }

  /** All of it, one file, or one hunk of what is left. */
  #pickPart(): Acceptance['only'] {
    const path = this.#pick(this.#diffLeft('--name-only').split('\n'));
    const hunk = this.#pick([...this.#hunksOf(path).keys()]);
    return this.#pick([undefined, [{ path }], [{ path, hunks: [hunk] }]]);
  }

  #shownFor({ only: [part] = [], steps }: Acceptance): string[] {
    const step = steps && trackOf(this.#state, steps[0]);
    if (step) {
      const left = new Set(this.#linesChanged(this.#state.landingBase, headOf(step).tree));
      return this.#linesChanged(step.base.tree, headOf(step).tree).filter((line) => left.has(line));
    }
    if (!part) return linesOf(this.#diffLeft());
    return linesOf(
      this.#hunksOf(part.path)
        .filter((_hunk, index) => part.hunks?.includes(index) ?? true)
        .join(''),
    );
  }

  #hunksOf(path: string): string[] {
    return this.#diffLeft('--', path)
      .split(/^(?=@@ )/m)
      .slice(1);
  }

  #diffLeft(...more: string[]): string {
    const main = trackOf(this.#state);
    return this.project.git('diff', '--no-renames', this.#state.landingBase, main ? headOf(main).tree : '', ...more);
  }

  #linesChanged(from: string, to: string): string[] {
    return linesOf(this.project.git('diff', '--no-renames', from, to));
  }

  /** The tree of the checkout's files, committed or not. */
  #usersFiles(): string {
    const { repo: cwd, env, root } = this.project;
    const git = (...args: string[]) =>
      execFileSync('git', args, { cwd, env: { ...env, GIT_INDEX_FILE: join(root, 'index') }, encoding: 'utf8' });
    git('add', '--all');
    return git('write-tree').trim();
  }

  /** Sometimes on a line that the builder has changed too. */
  #commitOnParent(): void {
    const { project, kind } = this;
    const number = this.#pick([2, 25, 8]);
    project.write('notes.txt', project.read('notes.txt').replace(`note ${number}\n`, `mine ${number}\n`));
    project.write(`mine-${++this.#edits}.txt`, `my own file ${this.#edits}\n`);
    if (!kind.isUncommitted) project.commit({});
  }

  async #editInTryOut(): Promise<void> {
    await this.#runs.send(ID, { type: 'try' });
    await this.#runs.settled(ID);
    const folder = this.project.git('for-each-ref', '--format=%(worktreepath)', `refs/heads/${branchOf(ID)}`);
    appendFileSync(join(folder, this.kind.file), `${this.#pick(['tried', 'tried', BREAKS_GATE])} ${++this.#edits}\n`);
    this.#hasUncheckedEdits = true;
  }
}

/** The lines that a diff adds and removes, in a fixed order. */
const linesOf = (diff: string): string[] =>
  diff
    .split('\n')
    .filter((line) => /^[+-](?![+-]{2} )/.test(line))
    .sort();

const reversed = (lines: readonly string[]): string[] =>
  lines.map((line) => (line.startsWith('+') ? '-' : '+') + line.slice(1)).sort();
