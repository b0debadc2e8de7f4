import { actionsOf } from '../../model/actions.js';
import { asMessage, splitMessage, wordingOf } from '../../model/commit-message.js';
import { targetOf } from '../../model/pull-request.js';
import { MAIN, type RunState } from '../../model/state.js';
import { Row } from '../parts/row.js';
import { Aside, Text } from '../parts/text.js';
import { recall, useSaved } from '../saved.js';
import type { View } from '../view.js';

/** Each landing has a message of its own. */
const keyOf = ({ landings }: RunState) => `commit-message:${landings.length}`;

/** Undefined unless the user has changed it. */
export function editedMessage(state: RunState): string | undefined {
  const typed = recall(keyOf(state));
  return typeof typed === 'string' && typed.trim() ? typed : undefined;
}

/** The message that Accept will use, which the user has the last word on. */
export function CommitMessage({ view: { state, status, id, track } }: { view: View }) {
  const [typed, setTyped] = useSaved<string>(keyOf(state));
  const { offered } = actionsOf(state, status);
  const makesCommit = targetOf(state) !== 'edits' || offered.includes('open-pull-request');
  const mayLand = offered.includes('accept') || offered.includes('override');
  if (id !== MAIN || !track || !mayLand || !makesCommit) return null;
  const proposed = asMessage(wordingOf(state, track));
  const title = [
    'Commit message',
    <Aside>
      <Text text={splitMessage(editedMessage(state) ?? proposed).subject} />
    </Aside>,
  ];
  return (
    <ul class="box">
      <Row name="commit-message" mark={{ icon: 'git-commit', tone: 'muted' }} title={title}>
        <textarea
          rows={5}
          aria-label="Commit message"
          placeholder={proposed}
          value={typed ?? proposed}
          onInput={({ currentTarget: { value } }) => setTyped(value === proposed ? undefined : value)}
        />
        <p class="muted">Your changes count when you accept on this page.</p>
      </Row>
    </ul>
  );
}
