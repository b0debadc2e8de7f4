// Findings that still stand, as entries in Problems.
import * as vscode from 'vscode';
import { stands, type Severity } from '../../model/finding.js';
import { findingsOf, headOf, type RunState } from '../../model/state.js';
import { statusOf } from '../../model/status.js';
import { latest } from '../latest.js';
import { keyOf, type Repositories } from '../repositories.js';
import type { RunRef } from '../run-actions.js';
import type { Place } from './places.js';

const MOST_RUNS = 5;
const END_OF_LINE = 10_000;

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  blocker: vscode.DiagnosticSeverity.Error,
  major: vscode.DiagnosticSeverity.Error,
  minor: vscode.DiagnosticSeverity.Warning,
  nit: vscode.DiagnosticSeverity.Information,
};

export type RunPlace = Place & { run: RunRef };

/** Changes when a run's findings change or may have moved, which most events of a run do not cause. */
export const findingsVersion = (state: RunState): string =>
  JSON.stringify([
    state.landings.length,
    state.tracks.map((track) => headOf(track).commit),
    findingsOf(state).map(({ thread }) => thread.length),
  ]);

export class Problems implements vscode.Disposable {
  readonly #collection = vscode.languages.createDiagnosticCollection('adversarial-loop');
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #update = latest(() => this.#refresh());
  readonly #subscriptions: vscode.Disposable;
  #focused?: RunRef;
  #version = '';
  /** Every finding of the runs that are shown, settled ones too. */
  places: RunPlace[] = [];

  constructor(private readonly repositories: Repositories) {
    this.#subscriptions = vscode.Disposable.from(
      this.#collection,
      repositories.onDidChangeRun(this.#update),
      repositories.onDidChangeList(this.#update),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (!this.places.some((place) => place.uri.toString() === uri.toString())) return;
        this.#version = '';
        this.#update();
      }),
    );
  }

  /** The run that the user looks at is shown, however old it is. */
  focus({ runs, id }: RunRef): void {
    this.#focused = { runs, id };
    this.#update();
  }

  /** A newer run of a feature, such as a second review, stands for the older ones. */
  #shownRuns(): RunRef[] {
    const features = new Map<string, RunRef | undefined>();
    const featureOf = (run: RunRef) => keyOf(run).replace(/\d+$/, '');
    const listed = this.repositories.listed();
    for (const run of listed) {
      const { status, openFindings } = run.summary;
      const matters =
        status === 'ready' || (openFindings > 0 && !['declined', 'undone', 'unreadable'].includes(status));
      if (!features.has(featureOf(run))) features.set(featureOf(run), matters ? run : undefined);
    }
    const focused = this.#focused && this.repositories.summary(this.#focused) ? [this.#focused] : [];
    const others = [...features.values()].filter((run) => run !== undefined).slice(0, MOST_RUNS);
    return [...focused, ...others.filter((run) => !focused.some((one) => keyOf(one) === keyOf(run)))];
  }

  async #refresh(): Promise<void> {
    const shown = this.#shownRuns()
      .map((run) => ({ run, state: run.runs.read(run.id) }))
      .filter(({ state }) => statusOf(state) !== 'declined' && findingsOf(state).length > 0);
    const version = shown.map(({ run, state }) => keyOf(run) + findingsVersion(state)).join() || 'none';
    if (version === this.#version) return;
    this.#version = version;
    const places: RunPlace[] = [];
    for (const { run, state } of shown) {
      const { placesOf } = await import('./places.js');
      for (const track of state.tracks)
        places.push(...(await placesOf(run, track, track.findings)).map((place) => ({ ...place, run })));
    }
    this.places = places;
    this.#collection.clear();
    const standing = places.filter(({ finding }) => stands(finding));
    this.#collection.set(
      standing.map((place): [vscode.Uri, vscode.Diagnostic[]] => [place.uri, [diagnosticOf(place)]]),
    );
    this.#changed.fire();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}

function diagnosticOf({ run, finding, line }: RunPlace): vscode.Diagnostic {
  const severity = SEVERITIES[finding.status === 'note' ? 'nit' : finding.severity];
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(line - 1, 0, line - 1, END_OF_LINE),
    finding.summary || finding.id,
    severity,
  );
  return Object.assign(diagnostic, { source: run.id, code: finding.id });
}
