// Arriving at the list of deliverables, which lives in the user's checkout so that they can edit it.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import type { Section } from '../agents/prompt.js';
import { formatDeliverables, parseDeliverables, type Deliverable } from '../model/deliverables.js';
import { Halt } from '../model/outcome.js';
import { MAIN } from '../model/state.js';
import { makeSelfIgnoring } from '../reports/folder.js';
import { answerOrPause, giveUp } from '../moves/ask.js';
import { callAgent } from '../moves/call/call.js';
import { earlierRuns } from '../moves/earlier-runs.js';
import type { Run } from '../moves/run.js';
import { archive, replaceFile } from '../store/files.js';
import { deliverablesFile } from '../store/paths.js';
import { readText } from '../store/text.js';

/** `isFromBrief` says that the list was drafted from this brief, by this run or an earlier one. */
export async function deliverablesOf(
  run: Run,
  brief: string | undefined,
): Promise<{ list: Deliverable[]; isFromBrief: boolean }> {
  const file = deliverablesFile(run.state.origin.checkout);
  makeSelfIgnoring(dirname(file));
  const wasDrafted = await run.once('deliverables', z.boolean(), async () => {
    if (brief === undefined || (existsSync(file) && keepsList(run, file, brief))) return false;
    const list = await draft(run, brief);
    if (existsSync(file)) archive(file);
    replaceFile(file, list);
    return true;
  });
  const isFromBrief = wasDrafted || (brief !== undefined && isBriefOfSavedList(run, brief));
  return { list: parseDeliverables(readText(file)), isFromBrief };
}

/** The saved list is that of the last run in this checkout whose draft was approved. */
function isBriefOfSavedList(run: Run, brief: string): boolean {
  for (const { origin, job, calls, steps } of earlierRuns(run)) {
    const savedList = steps.length > 0 && calls.some(({ role }) => role === 'planner');
    if (savedList && origin.checkout === run.state.origin.checkout)
      return job.workflow === 'deliver' && job.brief?.trim() === brief.trim();
  }
  return false;
}

function keepsList(run: Run, file: string, brief: string): boolean {
  const isOurs = isBriefOfSavedList(run, brief);
  const { choice } = answerOrPause(run, {
    id: 'existing-list',
    file,
    recommended: isOurs ? 'resume' : 'rewrite',
    text: `There is a list of deliverables already, ${isOurs ? 'from this brief' : 'but not from this brief'}: ${file}`,
    choices: [
      { id: 'resume', label: 'Resume: work from that list' },
      { id: 'rewrite', label: 'Rewrite: archive it, and draft one from the brief' },
      { id: 'abort', label: 'Abort' },
    ],
  });
  if (choice === 'abort')
    throw giveUp(run, 'existing-list', new Halt('STOPPED', 'STOPPED', 'You stopped the run before it began.'));
  return choice === 'resume';
}

async function draft(run: Run, brief: string): Promise<string> {
  const { base } = run.state.origin;
  const track = { id: MAIN, seq: 0, task: brief, base, kind: 'deliverable' as const };
  let sections: Section[] = [];
  for (let round = 0; ; round++) {
    const { reply } = await callAgent(run, {
      role: 'planner',
      kind: 'breakdown',
      track,
      round,
      at: base,
      key: 'deliverables',
      sections,
    });
    const list = formatDeliverables(
      reply.deliverables.map((it, index) => ({
        ...it,
        mode: it.mode === 'unclear' ? modeOf(run, `mode-${round}-${index + 1}`, it) : it.mode,
      })),
    );
    const { choice, text = '' } = answerOrPause(run, {
      id: `list-${round}`,
      recommended: 'approve',
      text: `These are the deliverables.\n\n${list}`,
      choices: [
        { id: 'approve', label: 'Approve' },
        { id: 'revise', label: 'Revise', takes: 'text' },
        { id: 'rewrite', label: 'Rewrite from scratch' },
      ],
    });
    if (choice === 'approve') return list;
    const says =
      choice === 'revise'
        ? `Revise it. The user says:\n\n${text}`
        : `The user turned it down. Split the brief another way. ${text}`;
    sections = [{ title: 'Your last list', says, data: list }];
  }
}

function modeOf(
  run: Run,
  id: string,
  { name, description }: { name: string; description: string },
): Deliverable['mode'] {
  const choices = [
    { id: 'build', label: 'Build it' },
    { id: 'review', label: 'It exists: check it first' },
  ];
  return answerOrPause(run, {
    id,
    choices,
    recommended: 'build',
    text: `Does "${name}" exist already?\n${description}`,
  }).choice === 'review'
    ? 'review'
    : 'build';
}
