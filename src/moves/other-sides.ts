// Conflict markers name only commits. The fixer is told what the work on each other side was for, and what it did.
import type { Section } from '../agents/prompt.js';
import { logOf, messagesOf } from '../git/history.js';
import type { Finding } from '../model/finding.js';
import type { CodeVersion } from '../model/job.js';
import { LIMITS } from '../model/limits.js';
import { headOf, tracksInUse, type Track } from '../model/state.js';
import type { Run } from './run.js';

const MOST_COMMITS = 20;

export async function otherSides(run: Run, track: Track, findings: readonly Finding[]): Promise<Section[]> {
  const files = findings.flatMap(({ origin, file }) => (origin === 'conflict' && file !== undefined ? file : []));
  if (files.length === 0) return [];
  const [onto, before = run.state.origin.base] = track.revisions.flatMap((it) => it.onto ?? []).reverse();
  if (onto) {
    const log = await logOf(run.repository, `${before.commit}..${onto.commit}`, MOST_COMMITS, files);
    return [sideOf("the user's branch", messagesOf(log), await patchOf(run, before, onto, files))];
  }
  const steps = tracksInUse(run.state).filter((it) => it !== track);
  const sides = steps.map(async (step) => {
    const patch = await patchOf(run, step.base, headOf(step), files);
    return patch ? [sideOf('a step', `${step.id}: ${step.title}`, patch)] : [];
  });
  return (await Promise.all(sides)).flat();
}

async function patchOf(run: Run, from: CodeVersion, to: CodeVersion, files: readonly string[]): Promise<string> {
  const changes = await run.diff(from, to);
  const patch = changes
    .filter(({ path, oldPath = path }) => files.includes(path) || files.includes(oldPath))
    .map((change) => change.patch)
    .join('');
  return patch.length <= LIMITS.inlineDiffBytes ? patch : `"git diff ${from.commit} ${to.commit}" shows its changes.`;
}

const sideOf = (who: string, purpose: string, patch: string): Section => ({
  title: `What ${who} did to the files in conflict, and why`,
  data: `${purpose}\n\n${patch}`.trim(),
});
