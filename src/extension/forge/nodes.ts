// The tree's rows for a run's pull request, as it was when the run last looked.
import { placeOf } from '../../model/finding.js';
import { describeStanding, type PullRequestRecord } from '../../model/pull-request-record.js';
import type { RunState } from '../../model/state.js';
import { iconOf, type Look } from '../appearance.js';
import { keyOf, type RunRef } from '../run-ref.js';
import { row, type Node } from '../tree/node.js';

type Check = PullRequestRecord['checks'][number];
type Thread = PullRequestRecord['threads'][number];

const LOOKS: Record<Check['state'] | Thread['state'], Look> = {
  passed: 'done',
  failed: 'rejected',
  pending: 'pending',
  open: 'commented',
  answered: 'nit',
  resolved: 'done',
};

export function pullRequestNodes(run: RunRef, { pullRequest }: RunState): Node[] {
  if (!pullRequest) return [];
  const id = `${keyOf(run)}\npull request`;
  const leaf = (key: string, label: string, description: string, look: Look, url?: string): Node => ({
    run,
    item: () =>
      row({
        id: `${id} ${key}`,
        label,
        description,
        tooltip: label,
        icon: iconOf(look),
        click: ['openOnForge', { run, url }],
      }),
  });
  const children = [
    ...pullRequest.checks.map(({ name, state, url }, index) =>
      leaf(`check ${index}`, name, `check ${state}`, LOOKS[state], url),
    ),
    ...pullRequest.threads.map(({ summary, author, state, url, ...place }, index) =>
      leaf(`thread ${index}`, summary, [state, author, placeOf(place)].filter(Boolean).join(' · '), LOOKS[state], url),
    ),
  ];
  const item = () =>
    row({
      // The editor would keep a row folded that once had nothing to unfold.
      id: children.length > 0 ? id : `${id} alone`,
      label: `Pull request ${pullRequest.number}`,
      description: describeStanding(pullRequest),
      icon: iconOf('pull-request'),
      fold: children.length > 0 ? 'Expanded' : undefined,
      click: ['openOnForge', { run }],
    });
  return [{ run, item, children: () => children }];
}
