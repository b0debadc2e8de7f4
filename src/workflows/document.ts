import type { Outcome } from '../model/outcome.js';
import { MAIN, trackOf, type Track } from '../model/state.js';
import { titleOf } from '../model/title.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { converge } from './converge.js';
import { draftParts, research } from './groundwork.js';

/** The track of a spec, whose task is a brief, or of a plan, whose task is a spec. */
export async function openDocument(run: Run, id: string, kind: 'spec' | 'plan', task: string): Promise<Track> {
  const { settings, origin } = run.state;
  const known = trackOf(run.state, id);
  if (known?.task === task) return known;
  const stand = { id, seq: 0, task, kind, base: origin.base };
  const notes = settings.deepResearch ? await research(run, stand) : '';
  const drafts = settings.delegated ? await draftParts(run, stand, notes) : '';
  const title = `Add a ${kind} for ${titleOf(task) || settings.feature}`;
  return openTrack(run, {
    id,
    kind,
    title,
    task,
    background: [notes, drafts].filter(Boolean).join('\n\n'),
    base: origin.base,
    builtOn: [],
  });
}

export async function document(run: Run, kind: 'spec' | 'plan', task: string): Promise<Outcome> {
  return converge(run, await openDocument(run, MAIN, kind, task));
}
