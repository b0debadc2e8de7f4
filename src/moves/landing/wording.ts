// Commit messages: what an author is told about them, and what lands.
import type { Section } from '../../agents/prompt.js';
import { asMessage, lastPushOf, type Wording } from '../../model/commit-message.js';
import { MAIN, type Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import { masked } from '../../reports/masked.js';
import type { Run } from '../run.js';
import { recentSubjects, styled } from './message.js';

const SHOWN_SUBJECTS = 10;

export async function commitStyleSection(run: Run, track: Track): Promise<Section> {
  const isOwnCommit =
    track.revisions.length > 0 && (traitsOf(track).isUsersWork || lastPushOf(run.state) !== undefined);
  const isWanted = track.id === MAIN && (isOwnCommit || track.revisions.length === 0);
  return {
    title: "The subjects of the repository's newest commits",
    says: isOwnCommit
      ? 'Your edits will be a commit of their own, so give commit, about only them, in this style.'
      : 'Word commit in this style.',
    data: isWanted ? (await recentSubjects(run)).slice(0, SHOWN_SUBJECTS).join('\n') : '',
  };
}

/** In the repository's style. `type` is its Conventional Commits type, for a subject that needs one and has none. */
export async function messageFor(run: Run, { subject, body }: Wording, type: string, closes?: number): Promise<string> {
  const { state } = run;
  const paragraphs = [body, closes && `Closes #${closes}`, `Adversarial-Loop: ${state.id}`];
  const wording = {
    subject: styled(subject, type, await recentSubjects(run)),
    body: paragraphs.filter(Boolean).join('\n\n'),
  };
  return masked(asMessage(wording), state);
}
