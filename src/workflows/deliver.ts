import { formatDeliverables, parseDeliverables, type Deliverable } from '../model/deliverables.js';
import type { Job } from '../model/job.js';
import { Halt, isApproved, outcome, type Outcome } from '../model/outcome.js';
import { headOf, MAIN, type Track } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { answerOrPause, giveUp } from '../moves/ask.js';
import { titleOf } from '../model/title.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { replaceFile } from '../store/files.js';
import { deliverablesFile } from '../store/paths.js';
import { readText } from '../store/text.js';
import { converge } from './converge.js';
import { deliverablesOf } from './deliverable-list.js';

const taskOf = ({ name, description }: Deliverable): string => `# ${name}\n\n${description}`;

export async function deliver(run: Run, { brief, only }: Extract<Job, { workflow: 'deliver' }>): Promise<Outcome> {
  const { origin, settings } = run.state;
  const { list: all, isFromBrief } = await deliverablesOf(run, brief);
  const unknown = only?.find((id) => !all.some(({ number }) => String(number) === id));
  if (unknown !== undefined)
    throw new Halt('ERROR', 'ERROR', `There is no deliverable ${unknown}; the list has ${all.length}.`);
  const list = all.filter(({ number }) => only?.includes(String(number)) ?? true);
  run.record({
    type: 'planned',
    steps: list.map(({ number, name }, index) => ({
      id: String(number),
      title: name,
      dependencies: list.slice(Math.max(0, index - 1), index).map((it) => String(it.number)),
    })),
  });

  const passed: Track[] = [];
  for (const deliverable of list) {
    const last = passed.at(-1);
    const base = last ? headOf(last) : origin.base;
    const background = [brief, passed.length > 0 && `Delivered already: ${passed.map(({ title }) => title).join('; ')}`]
      .filter(Boolean)
      .join('\n\n');
    const opening = {
      id: String(deliverable.number),
      kind: 'deliverable' as const,
      title: deliverable.name,
      task: taskOf(deliverable),
      background,
      base,
      builtOn: last ? [last.id] : [],
    };
    const track = await openTrack(run, opening, deliverable.mode === 'review' ? { version: base } : undefined);
    if (await untilPassedOrSkipped(run, track)) passed.push(track);
    else run.record({ type: 'step-skipped', step: track.id });
  }

  const last = passed.at(-1);
  const verdict = last?.reviews.at(-1);
  if (!last || !verdict) return outcome('REJECT', 'NOTHING_PASSED', 'Every deliverable was skipped.');
  // The brief's title would promise what was skipped, or what was never on the list.
  const doesWholeBrief = isFromBrief && passed.length === all.length;
  const names = oneLine(passed.map((it) => it.title).join(', '), 72);
  const title = (doesWholeBrief && titleOf(brief ?? '')) || names || settings.feature;
  const opening = {
    id: MAIN,
    kind: 'deliverable' as const,
    title,
    task: passed.map(({ task }) => task).join('\n\n'),
    base: origin.base,
    builtOn: passed.map(({ id }) => id),
  };
  const main = await openTrack(run, opening, { version: headOf(last) });
  // The last pass was given on this very tree, so it is the verdict on the whole.
  const { seq, at, round, ...review } = verdict;
  if (main.reviews.length === 0) run.record({ type: 'reviewed', track: MAIN, review, findings: [], remarks: [] });
  return converge(run, main);
}

async function untilPassedOrSkipped(run: Run, track: Track): Promise<boolean> {
  for (;;) {
    const ended = await converge(run, track);
    if (isApproved(ended)) return true;
    const id = `failed-${track.id}-${track.roundsStart.seq}`;
    const failure = `Deliverable ${track.id} (${track.title}) did not pass. ${ended.message}`;
    const { choice, text } = answerOrPause(run, {
      id,
      recommended: 'abort',
      text: `${failure}\n${track.reviews.at(-1)?.summary ?? ''}`.trim(),
      choices: [
        { id: 'retry', label: 'Retry' },
        { id: 'edit', label: 'Edit its description, and retry', takes: 'text' },
        { id: 'skip', label: 'Skip it, dropping its edits' },
        { id: 'abort', label: 'Abort' },
      ],
    });
    if (choice === 'skip') return false;
    if (choice === 'abort') throw giveUp(run, id, new Halt('REJECT', 'ABORTED', failure));
    run.record({
      type: 'reopened',
      track: track.id,
      task: choice === 'edit' && text ? rewrite(run, Number(track.id), text) : undefined,
    });
  }
}

/** Changes one description in the list, leaving the rest of the file as it is, and returns the new task. */
function rewrite(run: Run, number: number, description: string): string | undefined {
  const file = deliverablesFile(run.state.origin.checkout);
  const lines = readText(file).split('\n');
  const list = parseDeliverables(lines.join('\n'));
  const old = list.find((it) => it.number === number);
  if (!old) return undefined;
  const end = list.find(({ line }) => line > old.line)?.line ?? lines.length + 1;
  const section = formatDeliverables([{ ...old, description }]).replace(/^[^]*?^## 1\./m, `## ${number}.`);
  lines.splice(old.line - 1, end - old.line, section);
  replaceFile(file, lines.join('\n'));
  const edited = parseDeliverables(lines.join('\n')).find((it) => it.number === number);
  return edited && taskOf(edited);
}
