import * as z from 'zod';
import { mergeCommits } from '../git/trees.js';
import { codeVersionSchema } from '../model/job.js';
import { headOf, trackOf, type RunState, type Track } from '../model/state.js';
import { hashOf } from '../store/hash.js';
import type { Run } from './run.js';

const joinedSchema = z.object({ version: codeVersionSchema, conflicts: z.array(z.string()) });
export type Joined = z.infer<typeof joinedSchema>;

/** The tracks, and all that they were built on. */
export function withFoundations(state: RunState, tracks: readonly Track[]): Track[] {
  const all = new Set(tracks);
  for (const { builtOn } of all) for (const track of builtOn.flatMap((id) => trackOf(state, id) ?? [])) all.add(track);
  return [...all];
}

/** Merges the work of several tracks. Where they conflict, the result holds markers for the fixer. */
export async function join(run: Run, tracks: readonly Track[]): Promise<Joined> {
  const contained = new Set(withFoundations(run.state, tracks).flatMap(({ builtOn }) => builtOn));
  const tips = tracks
    .filter(({ id }) => !contained.has(id))
    .map((track) => ({ version: headOf(track), conflicts: [] }));
  if (tips.length < 2) return tips[0] ?? { version: run.state.origin.base, conflicts: [] };
  // How this key is made is part of the stored format.
  const key = `join-${hashOf(tips.map(({ version, conflicts }) => ({ point: version, conflicts })))}`;
  return run.shared.joins.get(key, () => run.once(key, joinedSchema, () => mergeAll(run, tips)));
}

async function mergeAll(run: Run, parts: readonly Joined[]): Promise<Joined> {
  const [first] = parts;
  if (first && parts.length === 1) return first;
  const half = Math.ceil(parts.length / 2);
  const [ours, theirs] = await Promise.all([mergeAll(run, parts.slice(0, half)), mergeAll(run, parts.slice(half))]);
  const parents = [ours.version.commit, theirs.version.commit] as const;
  return run.shared.queues.merges(async () => {
    const { tree, conflicts } = await mergeCommits(run.repository, ...parents);
    const version = await run.repository.commit(tree, parents, 'Join steps');
    return { version, conflicts: [...new Set([...ours.conflicts, ...theirs.conflicts, ...conflicts])] };
  });
}
