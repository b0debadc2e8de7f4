import { openOnForge } from '../forge/open.js';
import * as vscode from 'vscode';
import { locate } from '../../client/changes.js';
import type { Command } from '../../model/commands.js';
import type { PageRequest } from '../../model/page-messages.js';
import { headOf, trackOf } from '../../model/state.js';
import { FOR_SETTINGS } from '../action-buttons.js';
import { runCommand, showLine } from '../messages.js';
import { perform } from '../perform.js';
import { openDiff, openFile, openFinding, openLine, openLog } from '../review/open.js';
import { tryOut } from '../review/try-out.js';
import type { RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import type { DiffFeed } from './diff-feed.js';

/** Does what the user asked for in the page. The page can have only its own run's files opened. */
export async function carryOut(
  services: Services,
  run: RunRef,
  request: PageRequest,
  diff: DiffFeed,
): Promise<boolean> {
  switch (request.type) {
    case 'command':
      return perform(services, run, request.command);
    case 'comment':
      return perform(services, run, await commentOnHead(run, request));
    case 'open-finding':
      await openFinding(services, run, request.finding);
      break;
    case 'open-file': {
      const track = diff.trackShowing(request.path);
      if (track === undefined) return false;
      await openFile(run, request.path, track);
      break;
    }
    case 'open-line':
      return openLine(run, request);
    case 'open-log':
      await openLog(run, request.call);
      break;
    case 'open-document': {
      const file = run.runs.read(run.id).questions.find(({ id }) => id === request.question)?.file;
      if (file === undefined) return false;
      await showLine(vscode.Uri.file(file));
      break;
    }
    case 'try-out':
      await tryOut(run, request.where);
      break;
    case 'open-diff':
      await openDiff(services, run, request.track);
      break;
    case 'plan-fixes':
      await runCommand('planFixes', { run });
      break;
    case 'watch':
      return perform(services, run, { type: 'resume' }, { watch: true });
    case 'post-review':
      return perform(services, run, { type: 'resume' }, { post: true });
    case 'open-on-forge':
      return openOnForge(run, request.url);
    case 'change-setting':
      await runCommand(FOR_SETTINGS[request.setting][1], { run });
      break;
  }
  return true;
}

/** A run takes comments on its newest commit, so one on an earlier round moves with its line, as a finding does. */
async function commentOnHead(
  { runs, id }: RunRef,
  { text, file, line, commit }: Extract<PageRequest, { type: 'comment' }>,
): Promise<Command> {
  const main = trackOf(runs.read(id));
  const head = main ? headOf(main).commit : commit;
  if (head === commit || line === undefined) return { type: 'comment', text, file, line };
  const place = (await locate(runs, [{ id: 'comment', file, line, commit }], head)).get('comment');
  return { type: 'comment', text, file, ...place };
}
