// What the buttons of a comment thread do.
import type * as vscode from 'vscode';
import { locate } from '../../client/changes.js';
import { Refusal } from '../../model/errors.js';
import { headOf, trackOf } from '../../model/state.js';
import { perform } from '../perform.js';
import { revisionOf } from '../review/revision-uri.js';
import { subjectOf } from '../review/threads.js';
import type { Services } from '../services.js';

/** The user's comment becomes a finding, which comes back as a thread of its own. */
export async function addComment(services: Services, reply: unknown): Promise<void> {
  const { thread, text } = reply as vscode.CommentReply;
  const subject = subjectOf(thread);
  const revision = await revisionOf(thread.uri, services.repositories);
  const run = subject?.run ?? revision?.run;
  const main = run && trackOf(run.runs.read(run.id));
  if (!run || !main) throw new Refusal('A comment can be made once the run has its whole change.');

  // The line is wanted in the newest commit, and the comment may be on an older one or on the base.
  const finding = main.findings.find(({ id }) => id === subject?.finding);
  const written = revision && { id: '', file: revision.path, line: thread.range.end.line + 1, commit: revision.commit };
  const place = written ?? finding;
  const now = place && (await locate(run.runs, [place], headOf(main).commit)).get(place.id);
  const about = subject
    ? `About ${subject.finding}: `
    : written?.commit === main.base.commit
      ? `About line ${written.line} before the change: `
      : '';
  const taken = await perform(services, run, { type: 'comment', text: about + text, file: place?.file, ...now });
  if (taken && !subject) thread.dispose();
}

/** From the reply box, whose text is the reason, or from the thread's title bar. */
export async function dismissThread(services: Services, given: unknown): Promise<void> {
  const source = given as vscode.CommentReply | vscode.CommentThread;
  const { thread, text } = 'thread' in source ? source : { thread: source, text: '' };
  const subject = subjectOf(thread);
  if (subject) await perform(services, subject.run, { type: 'dismiss', finding: subject.finding, reason: text });
}
