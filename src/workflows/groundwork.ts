// What may come before a document is written: research, and drafts of its parts.
import pLimit from 'p-limit';
import { splitCommand } from '../agents/command.js';
import { recognise } from '../agents/known-agents.js';
import { messageOf } from '../model/errors.js';
import { Halt } from '../model/outcome.js';
import { candidatesFor } from '../model/seating.js';
import type { Settings } from '../model/settings.js';
import { callAgent } from '../moves/call/call.js';
import type { CallSpec } from '../moves/call/spec.js';
import { documentPathOf } from '../moves/document-checks.js';
import { allFinished, type Run } from '../moves/run.js';

type Subject = CallSpec['track'] & { kind: 'spec' | 'plan' };

const RESEARCH_SECONDS = 60;
const WEB_RESEARCH_SECONDS = 600;

/** A known agent gets tools to search the web, which takes minutes however brief it is asked to be. */
export function researchTimeoutOf(
  settings: Pick<Settings, 'researchCmd' | 'researchTimeout' | 'timeout' | 'devCmd' | 'registry'>,
): number {
  const commands = settings.researchCmd ? [settings.researchCmd] : candidatesFor(settings, 'researcher');
  const searches = commands.some((command) => recognise(splitCommand(command)));
  return settings.researchTimeout ?? (searches ? Math.min(WEB_RESEARCH_SECONDS, settings.timeout) : RESEARCH_SECONDS);
}

/** Research helps but is not needed, so a question that fails is reported and left. */
export async function research(run: Run, track: Subject): Promise<string> {
  const {
    researchCmd: command,
    researchMaxQueries = 5,
    researchMaxResults = 5,
    researchTimeout = RESEARCH_SECONDS,
  } = run.state.settings;
  const askResearcher = async (says: string, data?: string) => {
    const sections = [{ title: 'Your part', says, data }];
    const call = {
      role: 'researcher',
      kind: 'research',
      track,
      round: 0,
      at: track.base,
      key: sections,
      sections,
      command,
    } as const;
    try {
      return (await callAgent(run, { ...call, timeout: researchTimeoutOf(run.state.settings) })).reply;
    } catch (error) {
      if (!(error instanceof Halt) || error.outcome.verdict !== 'ERROR') throw error;
      run.notice(`Some research was left out. ${messageOf(error)}`);
      return undefined;
    }
  };
  const first = await askResearcher(
    `Name up to ${researchMaxQueries} questions whose answers would most change the ${track.kind}. Do not answer them yet.`,
  );
  if (!first?.queries.length) return first ? `# Research notes\n\n${first.notes}` : '';
  const answers = first.queries.slice(0, researchMaxQueries).map(async (query) => {
    const reply = await askResearcher(
      `Answer this one question with at most ${researchMaxResults} results, within ${researchTimeout} seconds.`,
      query,
    );
    return reply ? `## ${query}\n\n${reply.notes}` : '';
  });
  return ['# Research notes', ...(await allFinished(answers))].filter(Boolean).join('\n\n');
}

export async function draftParts(run: Run, track: Subject, notes: string): Promise<string> {
  const { delegatedConcurrency, concurrency } = run.state.settings;
  const call = { track, round: 0, at: track.base };
  const research = { title: 'Background', data: notes };
  const { reply } = await callAgent(run, {
    ...call,
    role: 'planner',
    kind: 'breakdown',
    key: 'parts',
    sections: [
      research,
      {
        title: 'Your part',
        says: `Each deliverable will be drafted as one part of a ${track.kind}, by a writer of its own.`,
      },
    ],
  });
  const path = documentPathOf(run.state, track);
  const inTurn = pLimit(delegatedConcurrency ?? concurrency);
  const drafts = reply.deliverables.map(({ name, description }) =>
    inTurn(async () => {
      const part = {
        title: 'Your part',
        says: `Others draft the rest. Write only this part, to ${path} in your working directory.`,
        data: `${name}\n\n${description}`,
      };
      const { version } = await callAgent(run, {
        ...call,
        role: `${track.kind}-writer`,
        kind: 'edit',
        key: part,
        sections: [research, part],
        edit: { message: 'Draft', wanted: [path, `${track.kind}.md`] },
      });
      const read = run.repository.reader(version.tree);
      return `## Draft: ${name}\n\n${(await read(path)) ?? (await read(`${track.kind}.md`)) ?? ''}`;
    }),
  );
  return [
    '# Drafts of the parts, to be joined into one document with ids that do not clash',
    ...(await allFinished(drafts)),
  ].join('\n\n');
}
