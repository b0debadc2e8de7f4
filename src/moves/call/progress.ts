// How far an agent had come when a limit or the network cut its call short. Only the same agent goes on from there.
import * as z from 'zod';
import type { Section } from '../../agents/prompt.js';
import type { Worktree } from '../../git/worktree.js';
import { usageSchema } from '../../model/usage.js';
import { hashOf } from '../../store/hash.js';
import type { Run } from '../run.js';

const progressSchema = z.object({
  /** The ref that holds its edits. */
  edits: z.string().optional(),
  conversation: z.object({ id: z.string(), folder: z.string(), usage: usageSchema }).optional(),
});
type Progress = z.infer<typeof progressSchema>;

const keyOf = (callKey: string, command: string) => `${callKey}-progress-${hashOf(command)}`;

export function keepProgress(run: Run, callKey: string, command: string, progress: Progress): void {
  run.record({ type: 'remembered', key: keyOf(callKey, command), value: progress });
}

/** What can be taken up in this worktree: a conversation names the paths of its own, and counts on its edits. */
export async function progressIn(run: Run, worktree: Worktree, callKey: string, command: string): Promise<Progress> {
  const { edits, conversation } = run.recall(keyOf(callKey, command), progressSchema) ?? {};
  if (edits && !(await run.repository.resolve(edits))) return {};
  return { edits, conversation: conversation?.folder === worktree.path ? conversation : undefined };
}

/** They come back uncommitted, as the agent left them. */
export async function restoreEdits(worktree: Worktree, { edits }: Progress): Promise<void> {
  if (edits) await worktree.git.run(['restore', `--source=${edits}`, '--worktree', '--', '.']);
}

export function goOnSections({ edits, conversation }: Progress): Section[] {
  if (!edits && !conversation) return [];
  const state = edits
    ? 'Your edits are still in the files, but programs that you started have ended, and packages that you installed may be gone. '
    : '';
  const says = `A usage limit or a lost connection cut off your last try at this. ${state}Go on from where you were.`;
  return [{ title: 'You were interrupted', says }];
}
