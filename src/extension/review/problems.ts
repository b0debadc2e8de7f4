// Findings that still stand, as entries in Problems.
import * as vscode from 'vscode';
import { stands, type Severity } from '../../model/finding.js';
import { findingsOf, headOf, tracksInUse, type RunState } from '../../model/state.js';
import { statusOf } from '../../model/status.js';
import { latest } from '../latest.js';
import type { Repositories } from '../repositories.js';
import { keyOf, type RunRef } from '../run-ref.js';
import type { Place, Places } from './places.js';
import { shownRuns } from './shown-runs.js';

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
  #version?: string;
  /** Every finding of the runs that are shown, settled ones too. */
  shown: RunPlace[] = [];

  constructor(
    private readonly repositories: Repositories,
    private readonly places: Places,
  ) {
    this.#subscriptions = vscode.Disposable.from(
      this.#collection,
      repositories.onDidChangeRun(this.#update),
      repositories.onDidChangeList(this.#update),
      places.onDidChange(() => {
        this.#version = undefined;
        this.#update();
      }),
    );
  }

  /** The run that the user looks at is shown, however old it is. */
  focus({ runs, id }: RunRef): void {
    this.#focused = { runs, id };
    this.#update();
  }

  async #refresh(): Promise<void> {
    const runs = shownRuns(this.repositories.listed(), this.#focused)
      .map((shown) => ({ ...shown, state: shown.run.runs.read(shown.run.id) }))
      .filter(({ state }) => statusOf(state) !== 'declined' && findingsOf(state).length > 0);
    const version = runs.map((it) => [keyOf(it.run), findingsVersion(it.state), it.reviewedSince.size]).join();
    if (version === this.#version) return;
    this.#version = version;

    const shown: RunPlace[] = [];
    for (const { run, state, reviewedSince } of runs) {
      const places = await Promise.all(tracksInUse(state).map((track) => this.places.of(run, track)));
      const current = places.flat().filter(({ file, isGone }) => !isGone && !reviewedSince.has(file));
      shown.push(...current.map((place) => ({ ...place, run })));
    }
    this.shown = shown;
    this.#collection.clear();
    const standing = shown.filter(({ finding }) => stands(finding));
    this.#collection.set(
      standing.map((place): [vscode.Uri, vscode.Diagnostic[]] => [place.uri, [diagnosticOf(place)]]),
    );
    this.#changed.fire();
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}

function diagnosticOf({ finding, line }: RunPlace): vscode.Diagnostic {
  const severity = SEVERITIES[finding.status === 'note' ? 'nit' : finding.severity];
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(line - 1, 0, line - 1, END_OF_LINE),
    finding.summary || finding.id,
    severity,
  );
  return Object.assign(diagnostic, { source: 'Adversarial Loop' });
}
