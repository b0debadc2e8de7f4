import { CommitMessage } from './top/commit-message.js';
import { PullRequest } from './top/pull-request.js';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Focus, ToPage } from '../model/page-messages.js';
import { MAIN, trackOf, type RunState } from '../model/state.js';
import { Changes } from './diff/changes.js';
import { Reviews } from './findings/conversation.js';
import { Findings } from './findings/findings.js';
import { Links, useLinks } from './findings/links.js';
import { Arbiter, Evidence } from './history/rulings.js';
import { Timeline } from './history/timeline.js';
import { editor, useMessages } from './host.js';
import { openTrack, showFinding, useKeptFocus, useKeptScroll, useOpenTrack } from './navigation.js';
import { Callout } from './parts/callout.js';
import { Text } from './parts/text.js';
import { Plan } from './plan/plan.js';
import { reuse } from './reuse.js';
import { save } from './saved.js';
import { Activity } from './top/activity.js';
import { Assumptions } from './top/assumptions.js';
import { Checks } from './top/checks.js';
import { Header } from './top/header.js';
import { Landing } from './top/landing.js';
import { Questions } from './top/questions.js';
import { Toolbar } from './top/toolbar.js';
import type { View } from './view.js';

type Run = Extract<ToPage, { type: 'run' | 'unreadable' }>;

export function App() {
  const run = useRun();
  const wanted = useOpenTrack();
  const links = useLinks();
  if (!run) return null;
  if (run.type === 'unreadable')
    return (
      <Callout tone="bad" icon="error" title="This run cannot be read">
        <Text text={run.message} />
      </Callout>
    );
  const { state, status } = run;
  const id = [...state.steps, ...state.tracks].some((known) => known.id === wanted) ? wanted : MAIN;
  return (
    <Links.Provider value={links}>
      <Page key={id} view={{ state, status, id, track: trackOf(state, id) }} />
    </Links.Provider>
  );
}

function Page({ view }: { view: View }) {
  useKeptScroll(view.id);
  useKeptFocus();
  const { track } = view;
  // Calls come and go all the time there, which would keep the graph from holding still.
  const hasParts = view.id === MAIN && view.state.steps.length > 0;
  return (
    <Reviews.Provider value={track?.reviews ?? []}>
      <Header view={view} />
      <Toolbar view={view} />
      <Questions state={view.state} />
      {view.id === MAIN && <Landing view={view} />}
      <Assumptions view={view} />
      {!hasParts && <Activity view={view} />}
      <Checks view={view} />
      <CommitMessage view={view} />
      {view.id === MAIN && <PullRequest state={view.state} />}
      {view.id === MAIN && <Plan view={view} />}
      {hasParts && <Activity view={view} />}
      {track && <Arbiter track={track} />}
      <Evidence tracks={view.state.tracks.filter(({ id }) => view.id === MAIN || id === view.id)} shown={view.id} />
      <Findings view={view} />
      {track && <Timeline state={view.state} track={track} live={view.status === 'running'} />}
      {!!track?.revisions.length && <Changes view={view} track={track} />}
    </Reviews.Provider>
  );
}

function useRun(): Run | undefined {
  const [run, setRun] = useState<Run>();
  const newest = useRef<RunState>(undefined);
  useMessages(
    useCallback((message) => {
      if (message.type === 'run') {
        save('checkout', message.checkout);
        save('id', message.state.id);
        newest.current = message.state;
      }
      if (message.type === 'run' || message.type === 'unreadable') setRun((previous) => reuse(previous, message));
      if (message.type === 'focus' && newest.current) focusOn(newest.current, message.focus);
    }, []),
  );
  useLayoutEffect(() => editor.postMessage({ type: 'ready' }), []);
  return run;
}

function focusOn(state: RunState, { finding, track }: Focus): void {
  const holder = state.tracks.find(({ findings }) => findings.some(({ id }) => id === finding));
  if (holder && finding !== undefined) showFinding(holder.id, finding);
  else openTrack(track ?? MAIN);
}
