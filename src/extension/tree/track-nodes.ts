// What a run holds: its steps and documents, and under the run or each of those, findings, phases and changed files.
import { basename, dirname } from 'node:path/posix';
import * as vscode from 'vscode';
import { canBeOverruled } from '../../model/approval.js';
import { isOpen, placeOf, rank, stands, type Finding } from '../../model/finding.js';
import { isApproved } from '../../model/outcome.js';
import { isPartlyLanded, MAIN, trackOf, type RunState, type Track } from '../../model/state.js';
import { PHASES, type RunSummary } from '../../model/summary.js';
import { isDocument } from '../../model/track-kinds.js';
import { describeFinding, findingText, iconOf, lookOfFinding, type Look } from '../appearance.js';
import { changesOf } from '../review/changes.js';
import type { Place, Places } from '../review/places.js';
import { keyOf, type RunRef } from '../run-ref.js';
import { showsFinding, type Filter } from './filter.js';
import { row, type Node } from './node.js';
import { phaseNodes } from './phase-nodes.js';

export interface RunView {
  run: RunRef;
  state: RunState;
  summary: RunSummary;
  places: Places;
  filter: Filter;
  /** Collects the rows of calls at work, by call. */
  live: Map<number, Node>;
}

/** Documents first, then steps, whether they have started or not. */
export function partNodes(view: RunView): Node[] {
  const { steps, tracks } = view.state;
  const stepIds = new Set(steps.map(({ id }) => id));
  const documents = tracks.filter((track) => track.id !== MAIN && !stepIds.has(track.id) && isDocument(track));
  return [
    ...documents.map(({ id, kind }) => partNode(view, id, `The ${kind}`)),
    ...steps.map(({ id, title, skipped }) => partNode(view, id, `${id}: ${title}`, skipped)),
  ];
}

function partNode(view: RunView, id: string, label: string, skipped = false): Node {
  const target = { run: view.run, track: id };
  const track = trackOf(view.state, id);
  const [look, description] = skipped ? (['declined', 'skipped'] as const) : progressOf(view, track);
  return {
    ...target,
    children: () => trackContents(view, id, track),
    item: () =>
      row({
        id: `${keyOf(view.run)}\ntrack ${id}`,
        label,
        description,
        icon: iconOf(look),
        tooltip: track?.outcome ? track.outcome.message : label,
        ...(track && { context: 'track', fold: 'Collapsed', click: ['showRun', target] }),
      }),
  };
}

function progressOf({ state, summary }: RunView, track?: Track): [Look, string] {
  if (!track) return ['pending', 'not started'];
  if (track.outcome) return isApproved(track.outcome) ? ['done', 'approved'] : ['rejected', 'not approved'];
  if (summary.status !== 'running') return ['paused', 'unfinished'];
  const call = state.calls.findLast((made) => made.track === track.id);
  return ['running', call ? PHASES[call.role] : 'prepare'];
}

export async function trackContents(view: RunView, id: string, track?: Track): Promise<Node[]> {
  const places = new Map((track ? await view.places.of(view.run, track) : []).map((it) => [it.finding.id, it]));
  const key = `${keyOf(view.run)}\n${id}`;
  const findings = rank(track?.findings ?? []).filter((finding) => showsFinding(view.filter, finding));
  const hasPhases = [...view.state.calls, ...view.state.gateRuns].some((phase) => phase.track === id);
  // It is part of the row's id, so that the row folds when the run ends.
  const fold = view.summary.status === 'running' ? 'Expanded' : 'Collapsed';
  const phasesRow = () =>
    row({ id: `${key}\nphases ${fold}`, label: 'Phases', icon: new vscode.ThemeIcon('history'), fold });
  return [
    ...[...findings.filter(isOpen), ...findings.filter((finding) => !isOpen(finding))].map((one) =>
      findingNode(view, key, one, places.get(one.id)),
    ),
    ...(hasPhases ? [{ item: phasesRow, children: () => phaseNodes(view, id) }] : []),
    ...(track && track.revisions.length > 0 ? [changesNode(view, key, track)] : []),
  ];
}

function findingNode({ run, summary }: RunView, key: string, finding: Finding, place?: Place): Node {
  const where = placeOf({ file: place?.file ?? finding.file, line: finding.line && (place?.line ?? finding.line) });
  const target = { run, finding: finding.id };
  const mayDismiss = stands(finding) && canBeOverruled(finding);
  const mayFix = stands(finding) && summary.workflow === 'review' && summary.offered.includes('request-changes');
  return {
    ...target,
    item: () =>
      row({
        id: `${key}\nfinding ${finding.id}`,
        label: finding.summary,
        description: [isOpen(finding) ? '' : finding.status, where].filter(Boolean).join(' · '),
        spoken: describeFinding(finding),
        tooltip: `${findingText(finding)}\n\n${describeFinding(finding)}`,
        icon: iconOf(lookOfFinding(finding)),
        context: `finding${mayDismiss ? ' +dismiss' : ''}${mayFix ? ' +fix' : ''}`,
        click: ['openFinding', target],
      }),
  };
}

function changesNode({ run, state, summary }: RunView, key: string, track: Track): Node {
  const canLand = track.id === MAIN && summary.offered.some((action) => action === 'accept' || action === 'override');
  return {
    run,
    track: track.id,
    item: () =>
      row({
        id: `${key}\nchanges`,
        label: track.id === MAIN && isPartlyLanded(state) ? 'Left to land' : 'Changes',
        icon: new vscode.ThemeIcon('files'),
        context: 'track',
        fold: 'Collapsed',
      }),
    async children() {
      return (await changesOf(run, track)).map(({ path, status }) => {
        const target = { run, track: track.id, path };
        const item = row({
          id: `${key}\nfile ${path}`,
          label: basename(path),
          description: [status, dirname(path)].filter((part) => part !== '.').join(' · '),
          tooltip: path,
          icon: vscode.ThemeIcon.File,
          context: canLand ? 'file +accept' : 'file',
          click: ['openChangedFile', target],
        });
        // Only so that the file's own icon shows.
        item.resourceUri = vscode.Uri.from({ scheme: 'adversarial-loop-tree', path: `/${path}` });
        return { ...target, item: () => item };
      });
    },
  };
}
