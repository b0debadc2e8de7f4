import { editedMessage } from './commit-message.js';
import type { Action } from '../../model/action-names.js';
import { actionsOf, failedAcceptanceOf } from '../../model/actions.js';
import type { Obstacle } from '../../model/landing.js';
import { obstacleOf } from '../../model/life.js';
import { headOf, trackOf, type RunState } from '../../model/state.js';

import { send } from '../host.js';
import { Button } from '../parts/button.js';
import { Callout } from '../parts/callout.js';
import { openForm } from '../parts/note-form.js';
import { Code, Commit, Output, Text } from '../parts/text.js';
import type { View } from '../view.js';
import { acceptAll, REQUEST_CHANGES } from './toolbar.js';

const TITLES: Record<Obstacle['code'], string> = {
  CONFLICT: 'The change conflicts with your branch',
  OVERLAP: 'Landing would touch your uncommitted work',
  GATE_FAILED: 'A gate failed on what would land',
  GATE_DROPPED: 'A gate was dropped, so this waits for you',
  GATE_MISSING: 'Not everything could be checked, so this waits for you',
  UNCHECKED: 'Not everything was reviewed, so this waits for you',
  HOOK_FAILED: 'A commit hook refused the change',
  BUSY: 'Git is busy',
  NO_BRANCH: 'There is no branch to land on',
  NOT_APPROVED: 'What would land is not approved',
  PUSH_FAILED: 'The push failed',
  FORGE_DOWN: 'The forge does not answer',
  FORGE_REFUSED: 'The forge refused',
};

const ACCEPT_LABELS: Partial<Record<Obstacle['code'], string>> = {
  GATE_DROPPED: 'Land without that gate',
  GATE_MISSING: 'Land without that gate',
  UNCHECKED: 'Land it as it is',
};

const RESUME_LABELS: Partial<Record<Obstacle['code'], string>> = {
  PUSH_FAILED: 'Push again',
  FORGE_DOWN: 'Try again',
  FORGE_REFUSED: 'Try again',
};

type Mend = [text: string, icon: string, press: () => unknown];

/** What stands in the way of landing, and what has landed. */
export function Landing({ view }: { view: View }) {
  const { state } = view;
  const obstacle = obstacleOf(state);
  return (
    <div class="stack" aria-live="polite">
      {obstacle && <Blocked view={view} obstacle={obstacle} />}
      {state.landings
        .filter((landing) => !isToldInFull(state, landing))
        .map((landing) => (
          <Landed key={landing.after} landing={landing} branch={state.origin.branch} />
        ))}
    </div>
  );
}

/** The verdict on top says all there is to say about a change that landed at once. */
const isToldInFull = ({ landings }: RunState, { partial, tag, target, override }: RunState['landings'][number]) =>
  (landings.length === 1 || (target === 'pull-request' && !override)) && !partial && !tag;

function mendsOf(state: RunState, { code, message }: Obstacle): Partial<Record<Action, Mend>> {
  const { only, steps, head, from, message: words, pullRequest } = failedAcceptanceOf(state) ?? {};
  const main = trackOf(state);
  const again = () =>
    send({
      type: 'accept',
      only,
      steps,
      from,
      message: editedMessage(state) ?? words,
      pullRequest,
      head: head ?? (main && headOf(main).commit),
    });
  return {
    update: ['Update and resolve', 'git-pull-request', () => send({ type: 'update' })],
    resume: [RESUME_LABELS[code] ?? 'Have it reviewed', 'debug-continue', () => send({ type: 'resume' })],
    accept: [
      ACCEPT_LABELS[code] ?? (only ? 'Land the whole change' : 'Try landing all again'),
      'refresh',
      () => acceptAll(state),
    ],
    'accept-again': [`Try ${(only ?? steps) ? 'the selection' : 'landing all'} again`, 'refresh', again],
    'request-changes': ['Send to the fixer…', 'comment', () => openForm(REQUEST_CHANGES, message)],
  };
}

function Blocked({ view: { state, status }, obstacle }: { view: View; obstacle: Obstacle }) {
  const { code, message } = obstacle;
  const [sentence = '', ...output] = message.split('\n');
  const known = mendsOf(state, obstacle);
  const mends = actionsOf(state, status)
    .mends.map((action) => known[action])
    .filter((mend) => mend !== undefined);
  return (
    <Callout tone="warn" icon="warning" title={TITLES[code]}>
      <p>
        <Text text={sentence} />
      </p>
      {output.join('').trim() && <Output text={output.join('\n')} label="Details" />}
      <div class="buttons">
        {mends.map(([text, icon, press], index) => (
          <Button key={text} look={index === 0 ? 'primary' : 'secondary'} icon={icon} onPress={press}>
            {text}
          </Button>
        ))}
      </div>
    </Callout>
  );
}

function Landed({ landing, branch }: { landing: RunState['landings'][number]; branch: string | undefined }) {
  const { override, partial, target, after, tag } = landing;
  const title = `${partial ? 'Part of the change landed' : 'Landed'}${override ? ' by your override' : ''}`;
  return (
    <Callout tone={override ? 'warn' : 'good'} icon={override ? 'warning' : 'git-merge'} title={title}>
      <p>
        {target === 'edits' ? (
          'It is in your files as uncommitted edits.'
        ) : (
          <>
            It is commit <Commit id={after} /> on <Code text={landing.branch ?? branch ?? 'your branch'} />.
          </>
        )}
        {override && ' It was not approved: you chose to land it.'}
        {partial && ' The rest was left for later.'}
        {tag && (
          <>
            {' '}
            The tag <Code text={tag} /> keeps the rounds and the report.
          </>
        )}
      </p>
    </Callout>
  );
}
