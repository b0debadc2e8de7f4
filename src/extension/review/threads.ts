// Findings as comment threads, in every open file that they are about. Bodies are strings, which the editor shows as text.
import * as vscode from 'vscode';
import { stands, type Finding } from '../../model/finding.js';
import { deedOf, speakerOf } from '../../model/remark-words.js';
import { hasLanded, headOf, MAIN, trackOf } from '../../model/state.js';
import { describeFinding, findingText } from '../appearance.js';
import { latest } from '../latest.js';
import { lineRange } from '../messages.js';
import { keyOf, type RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import type { RunPlace } from './problems.js';
import { revisionOf, SCHEME } from './revision-uri.js';

const subjects = new WeakMap<vscode.CommentThread, { run: RunRef; finding: string }>();

/** Nothing, for a thread that the user has just begun. */
export const subjectOf = (thread: vscode.CommentThread): { run: RunRef; finding: string } | undefined =>
  subjects.get(thread);

export function showThreads({ repositories, places, problems }: Services): vscode.Disposable {
  const controller = vscode.comments.createCommentController('adversarialLoop', 'Adversarial Loop');
  controller.options = { prompt: 'Comment…', placeHolder: 'What should change, or why this is no problem' };
  controller.commentingRangeProvider = {
    async provideCommentingRanges({ uri, lineCount }) {
      const revision = await revisionOf(uri, repositories);
      const isOpen = revision?.track === MAIN && !hasLanded(revision.run.runs.read(revision.run.id));
      return isOpen ? [new vscode.Range(0, 0, lineCount - 1, 0)] : [];
    },
  };
  const threads = new Map<string, { thread: vscode.CommentThread; version: string }>();

  /** The places in each commit that has a file open. */
  async function placesInRevisions(): Promise<RunPlace[]> {
    const byCommit = new Map<string, RunPlace[]>();
    for (const { uri } of vscode.workspace.textDocuments) {
      const revision = await revisionOf(uri, repositories);
      if (!revision || !repositories.summary(revision.run)) continue;
      const { run, commit } = revision;
      const track = trackOf(run.runs.read(run.id), revision.track);
      if (!track?.revisions.some((made) => made.commit === commit) || byCommit.has(uri.query)) continue;
      // The editor keeps documents long after their tabs close, and an older commit's threads would only repeat the newest's.
      const isShowing = vscode.window.visibleTextEditors.some(({ document }) => document.uri.query === uri.query);
      if (commit !== headOf(track).commit && !isShowing) continue;
      const found = await places.inCommit(run, track, commit);
      byCommit.set(
        uri.query,
        found.map((place) => ({ ...place, run })),
      );
    }
    return [...byCommit.values()].flat();
  }

  const update = latest(async () => {
    const all = [...(await placesInRevisions()), ...problems.shown.filter(({ uri }) => uri.scheme !== SCHEME)];
    const wanted = new Map(all.map((place) => [[place.uri, keyOf(place.run), place.finding.id].join('\n'), place]));
    for (const [key, { thread }] of threads) if (!wanted.has(key) && threads.delete(key)) thread.dispose();
    for (const [key, { run, uri, line, finding }] of wanted) {
      const version = `${line} ${finding.thread.length}`;
      const known = threads.get(key);
      if (known?.version === version) continue;
      // A thread that begins empty counts as the user's own, and takes the focus.
      const thread = known?.thread ?? controller.createCommentThread(uri, lineRange(line), commentsOf(finding));
      thread.range = lineRange(line);
      fill(thread, finding);
      subjects.set(thread, { run, finding: finding.id });
      threads.set(key, { thread, version });
    }
  });

  const onDocument = ({ uri }: vscode.TextDocument) => {
    if (uri.scheme === SCHEME) update();
  };
  update();
  return vscode.Disposable.from(
    controller,
    problems.onDidChange(update),
    repositories.onDidChangeRun(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidOpenTextDocument(onDocument),
    vscode.workspace.onDidCloseTextDocument(onDocument),
  );
}

function commentsOf(finding: Finding): vscode.Comment[] {
  const comment = (name: string, label: string, body: string): vscode.Comment => ({
    author: { name },
    label,
    body,
    mode: vscode.CommentMode.Preview,
  });
  const { origin, raisedBy } = finding;
  const raiser = origin === 'reviewer' ? raisedBy.join(', ') : speakerOf(origin === 'user' ? 'user' : 'engine');
  return [
    comment(raiser, finding.severity, findingText(finding)),
    ...finding.thread.map((remark) => comment(speakerOf(remark.by), deedOf(remark), remark.text)),
  ];
}

function fill(thread: vscode.CommentThread, finding: Finding): void {
  const isStanding = stands(finding);
  thread.label = describeFinding(finding);
  thread.comments = commentsOf(finding);
  thread.contextValue = isStanding ? 'standing' : 'settled';
  thread.canReply = isStanding;
  thread.state = isStanding ? vscode.CommentThreadState.Unresolved : vscode.CommentThreadState.Resolved;
  thread.collapsibleState = vscode.CommentThreadCollapsibleState[isStanding ? 'Expanded' : 'Collapsed'];
}
