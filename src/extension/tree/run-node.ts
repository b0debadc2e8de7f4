import { pullRequestNodes } from '../forge/nodes.js';
import type { Question } from '../../model/question.js';
import { MAIN, openQuestions, trackOf, type RunState } from '../../model/state.js';
import { elapsedMs, type RunSummary } from '../../model/summary.js';
import { clock } from '../../model/words.js';
import { describeRun, iconOf, lookOfRun, nameOf, timeOf } from '../appearance.js';
import { isInUserFiles, type Places } from '../review/places.js';
import { findingsVersion } from '../review/problems.js';
import { keyOf, type RunRef } from '../run-ref.js';
import type { Filter } from './filter.js';
import { row, type Node } from './node.js';
import { partNodes, trackContents } from './track-nodes.js';

export class RunNode implements Node {
  #version = '';
  #showsUserFiles = false;
  #live = new Map<number, Node>();

  constructor(
    readonly run: RunRef,
    public summary: RunSummary,
    private readonly places: Places,
    private readonly filter: () => Filter,
    private readonly startsOpen: boolean,
  ) {}

  /**
   * The rows that an event has outdated. Most events are an agent's activity, and leave the other rows alone, since
   * a refresh closes a row's tooltip.
   */
  outdated(summary: RunSummary): Node[] {
    this.summary = summary;
    const before = this.#version;
    this.#version = summary.status === 'running' ? versionOf(summary, this.run.runs.read(this.run.id)) : '';
    return this.#version && this.#version === before ? [...this.#live.values()] : [this];
  }

  item() {
    const { run, summary } = this;
    const isReadable = summary.status !== 'unreadable';
    // The menus in package.json match these.
    const offers = [...(isReadable ? ['show'] : []), ...summary.offered].map((action) => `+${action}`).join(' ');
    const took = summary.endedAt ? `, and took ${clock(elapsedMs(summary, 0))}` : '';
    const started = `The run ${run.id} started ${timeOf(summary.createdAt)}${took}.`;
    return row({
      id: keyOf(run),
      label: nameOf(summary),
      description: describeRun(summary),
      spoken: `run ${run.id}`,
      tooltip: [summary.title, summary.outcome?.message, started].filter(Boolean).join('\n'),
      icon: iconOf(lookOfRun(summary)),
      context: `run ${offers}`,
      ...(isReadable && { fold: this.startsOpen ? 'Expanded' : 'Collapsed', click: ['showRun', { run }] }),
    });
  }

  /** Its rows show lines of the user's own files, which move as they are edited. */
  get showsUserFiles(): boolean {
    return this.#showsUserFiles;
  }

  async children(): Promise<Node[]> {
    const { run, places } = this;
    const state = run.runs.read(run.id);
    this.#live = new Map();
    this.#showsUserFiles = state.tracks.some((track) => track.findings.length > 0 && isInUserFiles(state, track));
    const view = { run, state, places, summary: this.summary, filter: this.filter(), live: this.#live };
    return [
      ...openQuestions(state).map((question) => questionNode(run, question)),
      ...pullRequestNodes(run, state),
      ...partNodes(view),
      ...(await trackContents(view, MAIN, trackOf(state))),
    ];
  }
}

const versionOf = (summary: RunSummary, state: RunState) =>
  JSON.stringify([
    summary,
    findingsVersion(state),
    state.steps,
    state.pullRequest,
    state.tracks.map(({ outcome }) => outcome),
    [...state.calls, ...state.gateRuns].map(({ endedAt }) => endedAt),
  ]);

function questionNode(run: RunRef, { id, text }: Question): Node {
  const target = { run, question: id };
  const look = { label: text, tooltip: text, spoken: 'question', icon: iconOf('question') };
  return { ...target, item: () => row({ ...look, id: `${keyOf(run)}\nquestion ${id}`, click: ['answer', target] }) };
}
