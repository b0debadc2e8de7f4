import { placeOf } from '../../model/finding.js';
import { describeStanding, type PullRequestRecord } from '../../model/pull-request-record.js';
import { isWatched } from '../../model/pull-request.js';
import type { RunState } from '../../model/state.js';
import { ask } from '../host.js';
import { Button } from '../parts/button.js';
import { bad, good, muted, warn, type Mark } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Section } from '../parts/section.js';
import { Aside, Text } from '../parts/text.js';

const MARKS: Record<PullRequestRecord['checks' | 'threads'][number]['state'], Mark> = {
  passed: good('passed'),
  failed: bad('failed'),
  pending: muted('pending'),
  open: warn('open'),
  answered: muted('answered', 'comment-discussion'),
  resolved: good('resolved'),
};

function Link({ url, label }: { url: string | undefined; label: string }) {
  if (url === undefined) return null;
  return <Button look="quiet" icon="link-external" label={label} onPress={() => ask({ type: 'open-on-forge', url })} />;
}

/** Its checks and threads, as they were when the run last looked. */
export function PullRequest({ state }: { state: RunState }) {
  const { pullRequest } = state;
  if (!pullRequest) return null;
  const { number, url, checks, threads } = pullRequest;
  const aside = [
    <span class="muted">
      <Text text={`${describeStanding(pullRequest)}${isWatched(state) ? ' · watched' : ''}`} />
    </span>,
    <Link url={url} label="Open the pull request in the browser" />,
  ];
  return (
    <Section title={`Pull request ${number}`} aside={aside}>
      <ul class="box" hidden={checks.length + threads.length === 0} aria-label="Checks and threads of the pull request">
        {checks.map(({ name, state, url }, index) => (
          <Row
            key={`check ${index}`}
            name={`forge-check:${index}`}
            mark={MARKS[state]}
            title={[<Text text={name} />, <Aside>check {state}</Aside>]}
            aside={<Link url={url} label={`Open the check ${name}`} />}
          />
        ))}
        {threads.map(({ summary, author, state, url, ...place }, index) => (
          <Row
            key={`thread ${index}`}
            name={`forge-thread:${index}`}
            mark={MARKS[state]}
            title={[
              <Text text={summary} />,
              <Aside>
                <Text text={[state, author, placeOf(place)].filter(Boolean).join(' · ')} />
              </Aside>,
            ]}
            aside={<Link url={url} label={`Open the thread of ${author}`} />}
          />
        ))}
      </ul>
    </Section>
  );
}
