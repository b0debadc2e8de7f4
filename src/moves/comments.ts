// What the user says while there is no change to comment on yet. Every later call is told.
import type { Section } from '../agents/prompt.js';
import { isOpen } from '../model/finding.js';
import { findingsOf, MAIN, type Comment, type RunState, type Track } from '../model/state.js';
import { traitsOf } from '../model/track-kinds.js';
import type { Run } from './run.js';
import { usersFinding } from './tracks.js';

export function commentsSection(state: RunState): Section {
  const stands = ({ finding }: Comment) =>
    finding === undefined || findingsOf(state).some((it) => it.id === finding && isOpen(it));
  const placeOf = ({ file, line }: Comment) => (file ? `${file}${line ? `:${line}` : ''}: ` : '');
  const lines = state.comments.filter(stands).map((comment) => `- ${placeOf(comment)}${comment.text}`);
  return {
    title: 'What the user has added to the task',
    says:
      lines.length > 0 ? `Where it concerns your part, this counts as much as the task.\n\n${lines.join('\n')}` : '',
  };
}

/** A comment that came too late for every builder becomes a finding, so that nothing is approved without it. */
export function raiseLateComments(run: Run, track: Track): void {
  if (track.id !== MAIN || track.revisions.length === 0) return;
  const { comments, calls } = run.state;
  for (const [index, { seq, text, file, line, finding }] of comments.entries()) {
    const wasHeard = calls.some((call) => call.seq > seq && call.role === traitsOf(track).builder && !call.failure);
    if (wasHeard || finding !== undefined) continue;
    const raised = usersFinding(run, track, text, { file, line });
    run.record(
      { type: 'raised', track: MAIN, findings: [raised] },
      { type: 'comment-raised', comment: index, finding: raised.id },
    );
  }
}
