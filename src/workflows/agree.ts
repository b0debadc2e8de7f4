// A spec or a plan that work will follow from. The user approves it, edits it or has it revised.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { withFiles } from '../git/trees.js';
import { splitRunId } from '../model/names.js';
import { Halt, isApproved, type Outcome } from '../model/outcome.js';
import type { Question } from '../model/question.js';
import { headOf, roundOf, type RunState, type Track } from '../model/state.js';
import { answerOrPause, giveUp } from '../moves/ask.js';
import { checkDocument, documentPathOf, readDocument } from '../moves/document-checks.js';
import { revise } from '../moves/revise.js';
import type { Run } from '../moves/run.js';
import { usersFinding } from '../moves/tracks.js';
import { makeReportsFolder } from '../reports/folder.js';
import { archive, replaceFile } from '../store/files.js';
import { readText } from '../store/text.js';
import { converge } from './converge.js';

interface Decision {
  isApproved: boolean;
  /** The document with the user's edits, and the tree that holds it. */
  text: string;
  tree: string;
  /** What the user wants changed. */
  note?: string;
}

const APPROVE = { id: 'approve', label: 'Approve it, with any edits of mine' };
const REVISE = { id: 'revise', label: 'Have it revised', takes: 'text' as const };
const MEND = { id: 'mend', label: 'Have the writer mend it' };
const ABORT = { id: 'abort', label: 'Abort' };

/** The document as the user approved it, or why there is none. */
export async function agreeOn(run: Run, track: Track): Promise<string | Outcome> {
  for (;;) {
    const outcome = await converge(run, track);
    if (!isApproved(outcome)) return outcome;
    const decision = await askAbout(run, track);
    if (decision.isApproved) return decision.text;
    await sendBack(run, track, decision);
  }
}

/** Asks until the user sends the document back, or approves one that passes the engine's checks. */
async function askAbout(run: Run, track: Track): Promise<Decision> {
  const id = `${track.kind}-${track.roundsStart.seq}`;
  const file = await putOnDisk(run, track, id);
  let question: Question = {
    id,
    file,
    text: `The ${track.kind} is ready, and you may edit it before you answer: ${file}`,
    choices: [APPROVE, REVISE, ABORT],
    recommended: APPROVE.id,
  };
  for (let tries = 2; ; tries++) {
    const { choice, text: note } = answerOrPause(run, question);
    if (choice === ABORT.id)
      throw giveUp(run, question.id, new Halt('STOPPED', 'STOPPED', `You stopped the run at its ${track.kind}.`));

    const text = await run.once(`answered-${question.id}`, z.string(), () => Promise.resolve(readText(file)));
    const head = headOf(track);
    const path = documentPathOf(run.state, track);
    const tree = await withFiles(run.repository, head.tree, [{ path, content: text }]);
    if (choice !== APPROVE.id) return { isApproved: false, text, tree, note };
    const faults = await checkDocument(run, track, { ...head, tree });
    if (faults.length === 0) return { isApproved: true, text, tree };

    const reasons = faults.map(({ summary, line }) => (line ? `Line ${line}: ${summary}` : summary));
    question = {
      id: `${id}-${tries}`,
      file,
      text: [`The ${track.kind} cannot be used as it is.`, ...reasons, `You may edit it again: ${file}`].join('\n'),
      choices: [APPROVE, MEND, ABORT],
      recommended: MEND.id,
    };
  }
}

/** Writes the document where the user can edit it, once for each question, and returns that file. */
async function putOnDisk(run: Run, track: Track, question: string): Promise<string> {
  const file = run.state.questions.find(({ id }) => id === question)?.file ?? fileFor(run.state, track);
  const write = async () => {
    // What is there at first may be the user's edits for a run that has since been removed.
    if (existsSync(file) && track.roundsStart.seq === track.seq) archive(file);
    replaceFile(file, await readDocument(run, track, headOf(track)));
    return true;
  };
  await run.once(`shown-${question}`, z.boolean(), write);
  if (!existsSync(file)) await write();
  return file;
}

/** The runs of one feature share a folder for their reports, so each has a file of its own there. */
function fileFor(state: RunState, { kind }: Track): string {
  const number = splitRunId(state.id)?.number ?? 1;
  return join(makeReportsFolder(state), number === 1 ? `${kind}.md` : `${kind}-${number}.md`);
}

async function sendBack(run: Run, track: Track, { tree, note }: Decision): Promise<void> {
  const head = headOf(track);
  const events = [
    { type: 'raised', track: track.id, findings: note ? [usersFinding(run, track, note)] : [] } as const,
    { type: 'reopened', track: track.id } as const,
  ];
  if (tree === head.tree) {
    run.record(...events);
    return;
  }
  const version = await run.repository.commit(tree, [head.commit], 'Your edits');
  await revise(run, track, [{ kind: 'user', round: roundOf(track), version, summary: 'Your edits.' }], events);
}
