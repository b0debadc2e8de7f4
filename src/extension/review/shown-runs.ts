// Whose findings Problems lists.
import type { RunState } from '../../model/state.js';
import type { RunSummary } from '../../model/summary.js';
import type { ListedRun } from '../repositories.js';
import { keyOf, type RunRef } from '../run-ref.js';

const MOST_RUNS = 5;
/** Older reviews are not read, however many findings they left. */
const MOST_REVIEWS = 20;

export interface ShownRun {
  run: RunRef;
  /** Files that a newer review has read. What it says about them stands for what this one said. */
  reviewedSince: ReadonlySet<string>;
}

const matters = ({ status, openFindings }: RunSummary) =>
  status === 'ready' || (openFindings > 0 && !['declined', 'undone', 'unreadable'].includes(status));

/** `listed` is newest first. The run that the user looks at is shown whole, however old it is. */
export function shownRuns(listed: readonly ListedRun[], focused: RunRef | undefined): ShownRun[] {
  const reviews = listed.filter(({ summary }) => summary.workflow === 'review').slice(0, MOST_REVIEWS);
  const changes = newestOfEachFeature(listed.filter(({ summary }) => summary.workflow !== 'review'));
  const isFocused = (run: RunRef) => focused !== undefined && keyOf(run) === keyOf(focused);
  const whole = [...listed.filter(isFocused), ...changes.filter((run) => matters(run.summary)).slice(0, MOST_RUNS)];
  return [
    ...[...new Set(whole)].map((run) => ({ run, reviewedSince: new Set<string>() })),
    ...reviews.flatMap((run, index) =>
      matters(run.summary) && !isFocused(run) ? { run, reviewedSince: readBy(reviews.slice(0, index), run) } : [],
    ),
  ];
}

/** A second try at a task stands for the first. */
function newestOfEachFeature(listed: readonly ListedRun[]): ListedRun[] {
  const newest = new Map<string, ListedRun>();
  for (const run of listed) {
    const feature = `${run.summary.checkout}\n${run.id.replace(/\d+$/, '')}`;
    if (!newest.has(feature)) newest.set(feature, run);
  }
  return [...newest.values()];
}

function readBy(newer: readonly ListedRun[], { summary }: ListedRun): Set<string> {
  const inSameCheckout = newer.filter((run) => run.summary.checkout === summary.checkout);
  return new Set(inSameCheckout.flatMap(({ runs, id }) => reviewedFiles(runs.read(id))));
}

const reviewedFiles = ({ tracks }: RunState): string[] =>
  tracks.flatMap(({ reviews }) => reviews.flatMap(({ coverage }) => coverage?.reviewed ?? []));
