// The parts of the history that prompts are made of.
import { relative } from 'node:path';
import { describeFinding, headingOf, type Section } from '../agents/prompt.js';
import type { Finding } from '../model/finding.js';
import { gatesOf } from '../model/gates.js';
import type { SpecItem } from '../model/spec-items.js';
import { type RunState, type Track } from '../model/state.js';
import { listed, namesId } from '../model/words.js';
import type { Run } from './run.js';

const RULE_FILES = ['AGENTS.md', 'CLAUDE.md', 'REVIEW.md'];

export const background = ({ background }: Track): Section => ({ title: 'Background', data: background ?? '' });

/** A task may name files as seen from where the user stood. */
export const startingFolder = ({ origin }: RunState): Section => ({
  title: "The user gave this task from a folder below the repository's root",
  data: relative(origin.checkout, origin.workdir),
});

export const findingsSection = (title: string, findings: readonly Finding[]): Section => ({
  title,
  data: findings.map(describeFinding).join('\n\n'),
});

export const settledSection = (track: Track): Section => ({
  title: 'Settled or noted already; do not raise these again',
  data: track.findings
    .filter(({ status, triage }) => status !== 'open' || triage === 'leave')
    .map((finding) => `${headingOf(finding)} [${finding.status === 'open' ? 'left by the user' : finding.status}]`)
    .join('\n'),
});

export const gateCommands = (state: RunState, track: Track): Section => ({
  title: 'Gates',
  says: 'These commands will be run on your work, and must pass:',
  data: gatesOf(state, track)
    .map(({ command }) => command)
    .join('\n'),
});

/** What the author has said since the last review. */
export function claims(track: Track, shown: readonly Finding[] = []): Section {
  const since = track.reviews.at(-1)?.seq ?? 0;
  const revisions = track.revisions.filter(({ seq }) => seq > since);
  // A short reply in free text stands in the threads of the `shown` findings already.
  const inThreads = new Set(shown.flatMap(({ thread }) => thread.map(({ text }) => text)));
  const summaries = revisions.map(({ summary }) => summary).filter((summary) => !inThreads.has(summary));
  const assumptions = revisions.flatMap((it) => it.assumptions ?? []).map((text) => `Assumed: ${text}`);
  return {
    title: "The author's account",
    says: 'These are claims to test, not evidence. An assumption that goes against the task is a fault.',
    data: [...new Set([...summaries, ...assumptions])].filter(Boolean).join('\n\n'),
  };
}

export const intent = ({ job }: RunState): Section => ({
  title: 'What the change is for, in the words of its authors',
  data: (job.workflow === 'review' ? job.intent : undefined) ?? '',
});

/** The task holds their text, so that is given only where the task has no id to find it by. */
export const criteriaSection = ({ task }: Track, criteria: readonly SpecItem[]): Section => ({
  title: 'Acceptance criteria',
  says: 'Say of each whether it is met. Leave out only one that you cannot check.',
  data: criteria.map(({ id, text }) => (namesId(task, id) ? id : `${id}: ${text}`)).join('\n'),
});

/** A gate that needs one of these fails for a reason that the files do not show. */
export const leftOutSection = ({ revisions }: Track): Section => ({
  title: 'Left out of the change',
  says: 'The author wrote these too, but they are ignored or generated files. They are missing where the gates run, and will not land.',
  data: listed(revisions.at(-1)?.leftOut ?? [], 30),
});

export async function repositoryRules(run: Run): Promise<Section> {
  const texts = await Promise.all(
    RULE_FILES.map(async (name) => new TextDecoder().decode(await run.trustedFile(name))),
  );
  return {
    title: "The repository's rules",
    says: 'Its maintainers wrote these before this change. A change that breaks one deserves a finding.',
    data: RULE_FILES.flatMap((name, index) =>
      texts[index] && texts.indexOf(texts[index]) === index ? `--- ${name}\n${texts[index]}` : [],
    ).join('\n'),
  };
}

export function language({ settings, job }: RunState): Section {
  // A review has no task in the user's own words to go by.
  const wanted =
    settings.language ??
    (job.workflow === 'review'
      ? `that of the locale ${new Intl.DateTimeFormat().resolvedOptions().locale}`
      : "the task's");
  return { title: 'Language', says: `Keys and fixed values stay in English. The language of your prose is ${wanted}.` };
}
