// From a brief to a spec, a plan and its steps. The user approves or edits each document before the next is begun.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { withFiles } from '../git/trees.js';
import { Halt, isApproved, type Outcome } from '../model/outcome.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { makeReportsFolder } from '../reports/folder.js';
import { answerOrPause, giveUp } from '../moves/ask.js';
import { checkDocument, documentPathOf, readDocument } from '../moves/document-checks.js';
import { revise } from '../moves/revise.js';
import type { Run } from '../moves/run.js';
import { usersFinding } from '../moves/tracks.js';
import { archive, replaceFile } from '../store/files.js';
import { readText } from '../store/text.js';
import { converge } from './converge.js';
import { openDocument } from './document.js';
import { runSteps } from './steps.js';

export async function fromBrief(run: Run, brief: string): Promise<Outcome> {
  const spec = await agreeOn(run, await openDocument(run, 'spec', 'spec', brief));
  if (typeof spec !== 'string') return spec;
  const plan = await agreeOn(run, await openDocument(run, 'plan', 'plan', spec));
  return typeof plan === 'string' ? runSteps(run, { plan, spec }) : plan;
}

/** The document as the user approved it, or why there is none. */
async function agreeOn(run: Run, track: Track): Promise<string | Outcome> {
  const file = join(makeReportsFolder(run.state), `${track.kind}.md`);
  for (;;) {
    const outcome = await converge(run, track);
    if (!isApproved(outcome)) return outcome;
    const head = headOf(track);
    const id = `${track.kind}-${track.roundsStart.seq}`;
    const show = async () => {
      // What is there at first may be the user's edits of an earlier run's document.
      if (existsSync(file) && track.roundsStart.seq === track.seq) archive(file);
      replaceFile(file, await readDocument(run, track, head));
      return true;
    };
    await run.once(`shown-${id}`, z.boolean(), show);
    if (!existsSync(file)) await show();
    const answer = answerOrPause(run, {
      id,
      file,
      recommended: 'approve',
      text: `The ${track.kind} is ready, and you may edit it before you answer: ${file}`,
      choices: [
        { id: 'approve', label: 'Approve it, with any edits of mine' },
        { id: 'revise', label: 'Have it revised', takes: 'text' },
        { id: 'abort', label: 'Abort' },
      ],
    });
    if (answer.choice === 'abort')
      throw giveUp(run, id, new Halt('STOPPED', 'STOPPED', `You stopped the run at its ${track.kind}.`));

    const text = await run.once(`answered-${id}`, z.string(), () => Promise.resolve(readText(file)));
    const tree = await withFiles(run.repository, head.tree, [
      { path: documentPathOf(run.state, track), content: text },
    ]);
    if (answer.choice === 'approve' && (await checkDocument(run, track, { ...head, tree })).length === 0) return text;

    // The user wants more, or their edits broke its structure: either way it goes back to its writer.
    const findings = answer.text ? [usersFinding(run, track, answer.text)] : [];
    const events = [
      { type: 'raised', track: track.id, findings } as const,
      { type: 'reopened', track: track.id } as const,
    ];
    if (tree === head.tree) run.record(...events);
    else {
      const version = await run.repository.commit(tree, [head.commit], 'Your edits');
      await revise(run, track, [{ kind: 'user', round: roundOf(track), version, summary: 'Your edits.' }], events);
    }
  }
}
