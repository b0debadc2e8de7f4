import { isWatched, targetOf } from '../../model/pull-request.js';
import { editedMessage } from './commit-message.js';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../../model/action-names.js';
import { actionsOf } from '../../model/actions.js';
import { overrideWaives } from '../../model/approval.js';
import { isOpen } from '../../model/finding.js';
import { obstacleOf } from '../../model/life.js';
import type { PageCommand } from '../../model/page-messages.js';
import { headOf, isPartlyLanded, MAIN, trackOf, type RunState } from '../../model/state.js';
import { counted } from '../../model/words.js';
import { ask, send } from '../host.js';
import { goTo } from '../navigation.js';
import { Button } from '../parts/button.js';
import { NoteForm, openForm } from '../parts/note-form.js';
import type { View } from '../view.js';
import { SettingButton } from './setting-button.js';

export const REQUEST_CHANGES = 'request-changes';

export function acceptAll(state: RunState, pullRequest?: boolean): Promise<boolean> {
  const main = trackOf(state);
  return send({ type: 'accept', head: main && headOf(main).commit, message: editedMessage(state), pullRequest });
}

type Offer = [text: string, icon: string, hint: string, press: () => unknown];

function acceptLabelOf(state: RunState): string {
  if (targetOf(state) !== 'pull-request') return 'Accept';
  return state.pullRequest ? 'Push to the pull request' : 'Open pull request';
}

/** The actions that have a button here. The others stand beside what they are about. */
function buttonsOf(state: RunState): Partial<Record<Action, Offer>> {
  const command = (sent: PageCommand) => () => send(sent);
  const accept = () => acceptAll(state);
  const steps = command({ type: 'accept', steps: [] });
  return {
    stop: isWatched(state)
      ? ['Stop watching', 'eye-closed', 'Stop dealing with the pull request', command({ type: 'stop' })]
      : ['Stop', 'debug-stop', 'End the agents; the run can be resumed', command({ type: 'stop' })],
    resume: ['Resume', 'debug-continue', 'Go on from where the run was', command({ type: 'resume' })],
    accept: [
      acceptLabelOf(state),
      'check',
      isPartlyLanded(state) ? 'Land the rest of the change' : 'Land the whole change',
      accept,
    ],
    'open-pull-request': [
      'Open pull request',
      'git-pull-request',
      'Push the change to a new branch, and leave yours as it is',
      () => acceptAll(state, true),
    ],
    follow: [
      'Check the pull request',
      'refresh',
      'Deal with its new comments and failed checks',
      command({ type: 'resume' }),
    ],
    watch: ['Watch', 'eye', 'Keep doing so until the pull request is closed', () => ask({ type: 'watch' })],
    'post-review': [
      'Post review',
      'comment-discussion',
      'Post each finding at its line',
      () => ask({ type: 'post-review' }),
    ],
    override: ['Accept anyway…', 'check', 'Land it although it is not approved', accept],
    'accept-steps': ['Accept approved steps', 'check-all', 'Land them with the steps that they build on', steps],
    [REQUEST_CHANGES]: ['Request changes', 'comment', 'Start another round', () => openForm(REQUEST_CHANGES)],
    fix: ['Fix findings', 'wrench', 'Have every open finding fixed', command({ type: 'fix' })],
    'plan-fixes': ['Plan fixes', 'checklist', 'Write a plan from the findings', () => ask({ type: 'plan-fixes' })],
    reject: ['Reject', 'close', 'Land nothing. The change is kept on its branch', command({ type: 'reject' })],
    undo: ['Undo', 'discard', 'Take the landing back', command({ type: 'undo' })],
  };
}

/** The decision, and the way to each part of the page. It stays in sight. */
export function Toolbar({ view }: { view: View }) {
  const { state, status, track } = view;
  const { offered, recommended, settingToChange } = actionsOf(state, status);
  const buttons = buttonsOf(state);
  // When the whole can land, its steps are one more way to land a part, which the tree offers.
  if (offered.includes('accept')) delete buttons['accept-steps'];
  const open = track?.findings.filter(isOpen).length ?? 0;
  return (
    <div class="toolbar" ref={usePublishedHeight()}>
      <div class="toolbar-line">
        <div class="buttons" role="group" aria-label="Decide on this run">
          {(view.id === MAIN ? offered : []).map((offer) => {
            const button = buttons[offer];
            if (!button) return null;
            const [text, icon, hint, press] = button;
            return (
              <Button
                key={offer}
                look={offer === recommended && !obstacleOf(state) ? 'primary' : 'secondary'}
                onPress={press}
                {...{ icon, hint }}
              >
                {text}
              </Button>
            );
          })}
          {view.id === MAIN && settingToChange && <SettingButton setting={settingToChange} />}
        </div>
        <Jumps view={view} />
      </div>
      {view.id === MAIN && (
        <NoteForm
          name={REQUEST_CHANGES}
          label="What should change"
          placeholder={`What should change?${open > 0 ? ` The fixer also gets ${counted(open, 'open finding')}.` : ''}`}
          submit="Start another round"
          optional={open > 0 || overrideWaives(state).length > 0}
          onSubmit={(note) => send({ type: 'resume', note: note || undefined })}
        />
      )}
    </div>
  );
}

function Jumps({ view: { state, id, track, status } }: { view: View }) {
  if (!track?.revisions.length) return null;
  const tryOut = (where: 'terminal' | 'window') => () => ask({ type: 'try-out', where });
  return (
    <nav class="buttons jumps" aria-label="Parts of this page, and other views">
      {[...(track.findings.length > 0 ? ['Findings'] : []), 'Rounds', 'Changes'].map((section) => (
        <Button key={section} look="quiet" hint={`Go to ${section}`} onPress={() => goTo(section)}>
          {section}
        </Button>
      ))}
      <Button
        look="quiet"
        icon="diff-multiple"
        label="Open the diff editor"
        onPress={() => ask({ type: 'open-diff', track: id })}
      />
      {id === MAIN && actionsOf(state, status).offered.includes('try') && (
        <>
          <Button look="quiet" icon="terminal" label="Try in a terminal" onPress={tryOut('terminal')} />
          <Button look="quiet" icon="empty-window" label="Try in a new window" onPress={tryOut('window')} />
        </>
      )}
    </nav>
  );
}

/** File headers stick below the toolbar, and jumps end below it, however it wraps. */
function usePublishedHeight() {
  const toolbar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const publish = () =>
      document.documentElement.style.setProperty('--toolbar-height', `${toolbar.current?.offsetHeight ?? 0}px`);
    const observer = new ResizeObserver(publish);
    if (toolbar.current) observer.observe(toolbar.current);
    return () => observer.disconnect();
  }, []);
  return toolbar;
}
